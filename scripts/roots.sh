# Debian roots for ./dev, made from this machine's own release and package sources.

# CMake looks there for lexbor, and unlike the shell cannot find a home when HOME is not set.
export XDG_CACHE_HOME=${XDG_CACHE_HOME:-~/.cache}
roots=$XDG_CACHE_HOME/encword

debian_codename() (
    . /etc/os-release && echo "${VERSION_CODENAME:-}"
)

# bootstrap FOLDER MMDEBSTRAP-OPTION...
bootstrap() {
    need mmdebstrap
    local sources=(/etc/apt/sources.list.d/*debian.sources)
    [[ -f ${sources[0]} ]] || sources=(/etc/apt/sources.list)
    # A cached mirror may serve a release file that is past its date.
    as_root mmdebstrap --quiet --aptopt='Acquire::Check-Valid-Until "false"' "${@:2}" \
        "$(debian_codename)" "$1" "${sources[@]}" >&2
}

# Unpacks the libraries for the architecture $1 in $roots/$1, once.
make_sysroot() {
    local sysroot=$roots/$1 link
    [[ ! -f $sysroot/complete ]] || return 0
    mkdir -p "$roots"
    as_root rm -rf "$sysroot"
    bootstrap "$sysroot" --variant=extract --architectures="$1" \
        --include="$(IFS=, && echo "${library_packages[*]},libcmocka-dev")"
    find "$sysroot/usr" -lname '/*' | while read -r link; do
        as_root ln -srfn "$sysroot$(readlink "$link")" "$link"
    done
    as_root touch "$sysroot/complete"
}

# in_clean_root FILE SCRIPT: runs the script in a minimal root that has the file in /root.
in_clean_root() {
    bootstrap /dev/null --variant=apt --format=null --customize-hook="copy-in $1 /root" \
        --customize-hook="chroot \"\$1\" env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin sh -ec 'cd /root; $2'"
}
