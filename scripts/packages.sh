# The Debian packages that ./dev needs, and their installation.

library_packages=(libc6-dev libicu-dev libutf8proc-dev libjansson-dev libgumbo-dev libxml2-dev)
build_packages=(gcc cmake ninja-build pkgconf "${library_packages[@]}")
test_packages=(libcmocka-dev python3 g++ git valgrind groff-base zsh media-types libgmime-3.0-dev
    make liblzma-dev zlib1g-dev)
peer_packages=(libgmime-3.0-dev libetpan-dev libidn2-dev)

as_root() {
    if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

# Installs those of the packages that are missing. Without apt it names them, and goes on.
need() {
    if ! command -v apt-get >/dev/null; then
        [[ -d $builds/default ]] || echo "dev: this needs your system's equivalents of: $*" >&2
        return
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    echo "dev: installing ${missing[*]}" >&2
    {
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
    } >&2 </dev/null
}
