# Builds for systems that this machine is not. Only core, idna, display and selector need nothing
# but libc, so those are the parts that are linked for Windows and tested on musl.

# cross_build NAME TARGETS CMAKE-OPTION...
cross_build() {
    cmake -S "$root" -B "$builds/$1" -G Ninja --log-level=NOTICE -DENCWORD_STRICT=ON "${@:3}" >&2
    cmake --build "$builds/$1" -j "$jobs" --target $2 >&2
}

# Debian 12 has no zig, which brings macOS's headers. conda-forge has.
find_zig() {
    command -v zig && return
    [[ -x $roots/zig/bin/zig ]] || micromamba create -q -y -p "$roots/zig" -c conda-forge zig >&2 ||
        return
    echo "$roots/zig/bin/zig"
}

# Compiles the library and the command, without linking. The dependencies' headers are lent one by
# one, so that none of glibc's can be found.
portable_macos() {
    local zig headers=$builds/macos/include
    if ! zig=$(find_zig); then
        echo "dev: macOS is skipped, because zig is neither installed nor to be had by micromamba"
        return
    fi
    mkdir -p "$headers"
    ln -sf /usr/include/{unicode,utf8proc.h,jansson*.h,gumbo.h,tag_enum.h,libxml2/libxml} "$headers"
    ln -sf "$(PKG_CONFIG_PATH=$lexbor_prefix/lib/pkgconfig pkg-config --variable=prefix lexbor)/include/lexbor" "$headers"
    cd "$builds/macos" # the object files are left here
    find "$root"/{core,idna,mime,selector,page,cli} -name '*.c' |
        xargs -d '\n' -n 1 -P "$jobs" "$zig" cc -target aarch64-macos -std=c11 -O0 -Wall -Werror \
            -D_DARWIN_C_SOURCE -DHAVE_LEXBOR -I "$root" -I "$root/include" -isystem "$headers" -c
    echo "macOS: everything compiles"
}

portable_windows() {
    need gcc-mingw-w64-x86-64-win32
    PKG_CONFIG_LIBDIR=/nonexistent cross_build windows all -DBUILD_SHARED_LIBS=ON \
        -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc
    echo "Windows:" $(find "$builds/windows" -name '*.dll' -printf '%f\n')
}

# Builds the tests' own two libraries for musl in $1, from Debian's source packages.
make_musl_libraries() (
    local work=$1.work name
    rm -rf "$work" && mkdir -p "$work"/{lists/partial,parts} && cd "$work"
    echo "deb-src [signed-by=$debian_keyring] $(debian_mirror) $(debian_codename) main" >sources.list
    local apt=(apt-get -qq -o Dir::Etc::SourceList="$work/sources.list"
        -o Dir::Etc::SourceParts="$work/parts" -o Dir::State::Lists="$work/lists"
        -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)" -o Acquire::Check-Valid-Until=false)
    "${apt[@]}" update
    "${apt[@]}" source cmocka jansson
    for name in cmocka jansson; do
        cmake -S "$name"-*/ -B "$name" -G Ninja -Wno-dev -DCMAKE_C_COMPILER=musl-gcc \
            -DCMAKE_INSTALL_PREFIX="$1" -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=OFF \
            -DWITH_EXAMPLES=OFF -DJANSSON_{BUILD_DOCS,EXAMPLES}=OFF -DJANSSON_WITHOUT_TESTS=ON
        cmake --build "$name" --target install
    done
    rm -rf "$work"
)

portable_musl() {
    local libraries=$roots/musl
    local tests=(core-{buffer,format} idna-{cases,errors,options,punycode,suites,limits,threads}
        selector-{tokens,tree,edit,rewrite,parse,suites,memory,limits,threads,random})
    need musl-tools dpkg-dev "${test_packages[@]}"
    [[ -f $libraries/lib/pkgconfig/jansson.pc ]] || make_musl_libraries "$libraries" >/dev/null
    PKG_CONFIG_PATH=$libraries/lib/pkgconfig cross_build musl "${tests[*]/#/test-}" \
        -DCMAKE_C_COMPILER=musl-gcc
    ctest --test-dir "$builds/musl" --output-on-failure -j "$jobs" \
        -R "^($(IFS='|' && echo "${tests[*]}"))\$"
}

dev_portable() {
    local system systems=("$@")
    [[ $# -gt 0 ]] || systems=(macos windows musl)
    for system in "${systems[@]}"; do
        "portable_$system"
    done
}
