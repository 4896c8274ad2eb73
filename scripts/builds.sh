# The kinds of build that ./dev makes, each in a folder of its own.

sanitizers="-g -O1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all"

use_clang() {
    need clang libclang-rt-dev
    options+=(-DCMAKE_C_COMPILER=clang)
}

use_flags() {
    options+=(-DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="$*")
}

# use_cross DEBIAN-ARCHITECTURE GNU-TRIPLET MULTIARCH-TRIPLET EMULATOR
use_cross() {
    local sysroot=$roots/$1
    need "gcc-$2"
    make_sysroot "$1"
    need_cross_lexbor "$1"
    export PKG_CONFIG_SYSROOT_DIR=$sysroot
    export PKG_CONFIG_LIBDIR=$sysroot/usr/lib/$3/pkgconfig:$sysroot/opt/lexbor/lib/pkgconfig
    options+=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER="$2-gcc" -DCMAKE_SYSROOT="$sysroot"
        -DCMAKE_LIBRARY_ARCHITECTURE="$3" -DCMAKE_CROSSCOMPILING_EMULATOR="$4" -DENCWORD_STRICT=ON
        -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,$sysroot/lib/$3:$sysroot/usr/lib/$3")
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
    aarch64)
        need qemu-user
        use_cross arm64 aarch64-linux-gnu aarch64-linux-gnu "qemu-aarch64;-L;$roots/arm64"
        ;;
    s390x)
        need qemu-user
        use_cross s390x s390x-linux-gnu s390x-linux-gnu "qemu-s390x;-L;$roots/s390x"
        ;;
    i386)
        local libraries=$roots/i386/lib/i386-linux-gnu
        use_cross i386 i686-linux-gnu i386-linux-gnu \
            "$libraries/ld-linux.so.2;--library-path;$libraries:$roots/i386/usr/lib/i386-linux-gnu"
        options+=(-DCMAKE_C_FLAGS=-msse2)
        ;;
    package)
        need dpkg-dev file
        options+=(-DBUILD_SHARED_LIBS=ON -DENCWORD_TESTS=OFF -DCMAKE_INSTALL_PREFIX=/usr
            -DCMAKE_INSTALL_RPATH=)
        ;;
    *)
        echo "dev: unknown target \"$1\"; see ./dev --help" >&2
        exit 2
        ;;
    esac
}

# Runs a command while no other ./dev installs or builds, since those in one pipeline start at once.
alone() (
    mkdir -p "$builds"
    exec 9>"$builds/lock"
    ! command -v flock >/dev/null || flock 9
    "$@"
)

# build KIND TARGET...
build() {
    alone configure_and_build "$@"
}

# needs_configuring FOLDER TARGET: true for a new folder, and for one that was configured before
# cmocka or lexbor came.
needs_configuring() {
    [[ -f $1/build.ninja ]] || return 0
    [[ $2 != all || -f $1/CTestTestfile.cmake ]] || return 0
    has_lexbor && ! grep -q '^ENCWORD_LEXBOR:' "$1/CMakeCache.txt"
}

configure_and_build() {
    local folder=$builds/$1 options=(-DENCWORD_COMMAND=ON)
    choose "$1"
    [[ -z ${ENCWORD_NEED_LEXBOR:-} ]] || options+=(-DENCWORD_LEXBOR=ON)
    if needs_configuring "$folder" "$2"; then
        cmake -S "$root" -B "$folder" -G Ninja --log-level=NOTICE "${options[@]}" >&2 </dev/null
    fi
    cmake --build "$folder" -j "$jobs" --target "${@:2}" >&2 </dev/null
}
