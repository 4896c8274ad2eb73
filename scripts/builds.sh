# The kinds of build that ./dev makes, each in a folder of its own.

sanitizers="-g -O1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all"

use_clang() {
    need clang libclang-rt-dev
    options+=(-DCMAKE_C_COMPILER=clang)
}

use_flags() {
    options+=(-DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="$*")
}

# Installs what a kind of build needs, and adds its settings to `options`.
choose() {
    case $1 in
    default) ;;
    lint) options+=(-DENCWORD_STRICT=ON -DENCWORD_BENCH=ON) ;;
    bench) options+=(-DENCWORD_BENCH=ON -DENCWORD_TESTS=OFF) ;;
    shared) options+=(-DBUILD_SHARED_LIBS=ON) ;;
    scalar) options+=(-DENCWORD_VECTOR=OFF -DENCWORD_STRICT=ON) ;;
    coverage) use_flags -O0 --coverage -fprofile-update=atomic ;;
    clang)
        use_clang
        options+=(-DENCWORD_STRICT=ON)
        ;;
    sanitize)
        use_clang
        use_flags "$sanitizers"
        ;;
    thread)
        use_clang
        use_flags -g -O1 -fsanitize=thread
        ;;
    fuzz)
        use_clang
        use_flags "$sanitizers" -fsanitize=fuzzer-no-link
        options+=(-DENCWORD_FUZZ=ON)
        ;;
    *)
        echo "dev: unknown target \"$1\"; see ./dev --help" >&2
        exit 2
        ;;
    esac
}

# build KIND TARGET...
build() {
    local folder=$builds/$1 options=(-DENCWORD_COMMAND=ON)
    choose "$1"
    # Again if cmocka may have been installed since: only then are there tests.
    if [[ ! -f $folder/build.ninja || ($2 == all && ! -f $folder/CTestTestfile.cmake) ]]; then
        cmake -S "$root" -B "$folder" -G Ninja --log-level=NOTICE "${options[@]}" >&2
    fi
    cmake --build "$folder" -j "$jobs" --target "${@:2}" >&2 </dev/null
}
