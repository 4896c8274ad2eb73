# lexbor, the HTML parser of `enc-word select`. Debian 12 and 13 have no package of it, so there
# ./dev unpacks the one from Debian's testing suite in its cache. Its static library needs nothing
# newer than the system has. cmake/Options.cmake looks in the same place.

lexbor_prefix=$roots/lexbor
debian_keyring=/usr/share/keyrings/debian-archive-keyring.gpg

has_lexbor() {
    pkg-config --atleast-version=3 lexbor || [[ -f $lexbor_prefix/lib/pkgconfig/lexbor.pc ]]
}

# Prints the address of the mirror that this machine takes Debian from. Labels are known only once
# apt has its lists; until then it is the first source of this release.
debian_mirror() {
    local targets=(apt-get indextargets --format '$(REPO_URI)')
    {
        "${targets[@]}" 'Label: Debian'
        "${targets[@]}" --no-release-info "Release: $(debian_codename)" 'Component: main'
    } | sed -n 1p
}

# download_lexbor ARCHITECTURE FOLDER: unpacks the package in FOLDER/files. This apt has sources,
# lists and a cache of its own there, and checks signatures with Debian's keyring.
download_lexbor() (
    cd "$2" && mkdir -p lists/partial parts && touch status || return
    echo "deb [signed-by=$debian_keyring] $(debian_mirror) testing main" >sources.list
    local apt=(apt-get -qq -o Dir::Etc::SourceList="$2/sources.list"
        -o Dir::Etc::SourceParts="$2/parts" -o Dir::State::Lists="$2/lists"
        -o Dir::State::status="$2/status" -o Dir::Cache="$2" -o APT::Sandbox::User="$(id -un)"
        -o APT::Architecture="$1" -o APT::Architectures="$1" -o Acquire::Languages=none
        -o Acquire::Retries=1 -o Acquire::http::Timeout=20)
    "${apt[@]}" update && "${apt[@]}" download liblexbor-dev && dpkg-deb -x ./*.deb files
)

# arrange_lexbor ARCHITECTURE FOLDER PREFIX: lays the downloaded files out in FOLDER/usr, with a
# pkg-config file for the static library. The package's own names a shared one that it lacks.
arrange_lexbor() (
    cd "$2" && mkdir -p usr/lib/pkgconfig usr/share/doc/liblexbor-dev || return
    # A shared library that links the archive must not export its names.
    local flags=-Wl,--exclude-libs,liblexbor.a
    # GNU ld 2.40 miscompiles the archive's calls through the GOT there.
    [[ $1 != i386 ]] || flags+=" -fuse-ld=gold"
    printf '%s\n' "prefix=${3// /\\ }" "Name: lexbor" "Description: The HTML parser" \
        "Version: $(dpkg-deb -f ./*.deb Version)" 'Cflags: -I${prefix}/include' \
        "Libs: -L\${prefix}/lib -llexbor -lm $flags" >usr/lib/pkgconfig/lexbor.pc &&
        mv files/usr/include usr/ &&
        mv files/usr/lib/*/liblexbor_static.a usr/lib/liblexbor.a &&
        mv files/usr/share/doc/liblexbor-dev/copyright usr/share/doc/liblexbor-dev/
)

# fetch_lexbor ARCHITECTURE DESTINATION PREFIX [WRAPPER]: makes the folder DESTINATION, whole or not
# at all. pkg-config will know it as PREFIX. WRAPPER runs the command that moves it into place.
fetch_lexbor() {
    local work status=0
    echo "dev: fetching lexbor for $1 from Debian's testing suite" >&2
    mkdir -p "$roots" && work=$(mktemp -d "$roots/download.XXXXXX") || return
    {
        download_lexbor "$1" "$work" && arrange_lexbor "$1" "$work" "$3" &&
            ${4:-command} mv -T "$work/usr" "$2"
    } >&2 </dev/null || status=$?
    rm -rf "$work"
    return $status
}

# Says what a failure to get lexbor means, and is a failure itself only under ENCWORD_NEED_LEXBOR.
do_without_lexbor() {
    echo "dev: lexbor 3 could not be had, and enc-word select reads no HTML without it" >&2
    [[ -z ${ENCWORD_NEED_LEXBOR:-} ]]
}

# Gets lexbor for this machine: the system's package if there is one, and otherwise Debian's.
need_lexbor() {
    ! has_lexbor || return 0
    if command -v apt-get >/dev/null; then
        if apt-cache show liblexbor-dev >/dev/null 2>&1; then
            need liblexbor-dev
        else
            fetch_lexbor "$(dpkg --print-architecture)" "$lexbor_prefix" "$lexbor_prefix" || true
        fi
    fi
    has_lexbor || do_without_lexbor
}

# Gets lexbor for the sysroot of the architecture $1, where it is /opt/lexbor.
need_cross_lexbor() {
    local destination=$roots/$1/opt/lexbor
    [[ ! -d $destination ]] || return 0
    as_root mkdir -p "${destination%/*}"
    fetch_lexbor "$1" "$destination" /opt/lexbor as_root || do_without_lexbor
}
