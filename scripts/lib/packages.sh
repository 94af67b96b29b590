# shellcheck shell=bash
# The packages that thaw needs, and the steps that the scripts share. Source it from the top folder.

build_packages=(
    gcc libc6-dev make cmake pkg-config
    libarchive-dev libbz2-dev libexpat1-dev libjansson-dev liblzma-dev libpcre2-dev
    libsqlite3-dev libxxhash-dev libyaml-dev libzstd-dev nettle-dev zlib1g-dev
)
# shellcheck disable=SC2034 # The scripts that source this file use it.
test_packages=(libcriterion-dev llvm python3-jsonschema git xz-utils zstd)
# shellcheck disable=SC2034
lint_packages=(clang-format clang-tidy shellcheck mypy git)

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ ^installed ]]
}

as_root() {
    if [[ $(id -u) -eq 0 ]]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "There is no sudo here. As root, run: $*" >&2
        return 1
    fi
}

# Homebrew keeps libraries that macOS has too, and llvm, out of the usual paths.
use_homebrew() {
    local name folder
    brew bundle check --file=Brewfile >/dev/null || brew bundle install --file=Brewfile >&2
    folder=$(brew --prefix)/opt
    for name in expat libarchive sqlite zlib; do
        export PKG_CONFIG_PATH=$folder/$name/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    done
    PATH=$PATH:$folder/llvm/bin
}

# Installs those of the named Debian packages that are missing, or on a Mac the Brewfile's.
# Elsewhere it only names them.
need_packages() {
    if [[ $(uname) == Darwin ]] && command -v brew >/dev/null; then
        use_homebrew
        return
    fi
    if ! command -v apt-get >/dev/null; then
        echo "Found neither apt nor Homebrew. If a step fails, install your system's packages for: $*" >&2
        return
    fi
    local package missing=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0

    echo "Installing ${missing[*]}" >&2
    # One unreachable source fails the update, although the others may have all that is needed.
    as_root apt-get update -qq || true
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# build FOLDER TARGET [CMAKE_FLAG...] shows its output only if it fails.
build() {
    local folder=$1 target=$2
    shift 2
    need_packages "${build_packages[@]}"
    mkdir -p "$folder"
    echo "Building in $folder/" >&2
    if ! { cmake -S . -B "$folder" "$@" &&
        cmake --build "$folder" --parallel "$(cores)" --target "$target"; } >"$folder/build.log" 2>&1; then
        cat "$folder/build.log" >&2
        return 1
    fi
}
