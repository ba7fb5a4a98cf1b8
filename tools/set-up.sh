# shellcheck shell=bash
# Shared by the scripts beside it: moves to the project's root, installs packages, builds.
# It keeps to bash 3.2, which macOS has.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

cores=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

font_packages=(fonts-ebgaramond fonts-dejavu-core fonts-noto-core fonts-noto-cjk)

# What the program needs to build and run on Debian 12.
product_packages=(
    gcc libc6-dev make cmake pkg-config
    libpng-dev libjpeg-dev libtiff-dev libwebp-dev libstb-dev librsvg2-dev
    libgdal-dev libnetcdf-dev zlib1g-dev libglib2.0-dev libcairo2-dev
    libharfbuzz-dev libfribidi-dev
    libjansson-dev libzip-dev libsdl2-dev
    "${font_packages[@]}"
)

list_packages() {
    cat <<'END'
This system has no apt, so nothing is installed for you. windwright needs a C17 compiler with
OpenMP, CMake 3.21, pkg-config, libpng, libjpeg-turbo, libtiff, libwebp, stb_image, zlib, GLib,
cairo, HarfBuzz, FriBidi, Jansson, libzip, SDL2, librsvg, GDAL and NetCDF, and the six font files
that cmake/fonts.cmake lists. docs/install.md says how to do without the last three libraries.
  Homebrew: brew install cmake pkgconf libomp libpng jpeg-turbo libtiff webp glib cairo
            brew install harfbuzz fribidi jansson libzip sdl2 librsvg gdal netcdf
            and put stb_image.h, from github.com/nothings/stb, in Homebrew's include folder
  Fedora:   sudo dnf install gcc make cmake pkgconf libpng-devel libjpeg-turbo-devel \
              libtiff-devel libwebp-devel stb_image-devel zlib-devel glib2-devel cairo-devel \
              harfbuzz-devel fribidi-devel jansson-devel libzip-devel SDL2-devel gdal-devel \
              netcdf-devel librsvg2-devel
END
    if (($# > 0)); then
        echo "This script also needs what Debian calls: $*"
    fi
    echo "Going on, in case they are there."
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        sudo "$@"
    fi
}

install_with_apt() {
    local install=(apt-get install -y -qq --no-install-recommends "$@")
    if ((EUID == 0)) || command -v sudo >/dev/null; then
        echo "Installing Debian packages: $*"
        if as_root apt-get update -qq &&
            as_root env DEBIAN_FRONTEND=noninteractive "${install[@]}"; then
            return
        fi
    fi
    echo "Packages are missing, and could not be installed. As root, run this, then try again:" >&2
    echo "  apt-get update && ${install[*]}" >&2
    exit 1
}

install_missing() {
    local package missing=()
    for package in "$@"; do
        # There is a line for each architecture that has the package.
        if ! grep -qx installed <<<"$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>&1)"; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} > 0)); then
        install_with_apt "${missing[@]}"
    fi
}

# Installs whichever of the product's packages, and of those named, are missing.
install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        list_packages "$@"
        if command -v brew >/dev/null; then
            export OpenMP_ROOT=${OpenMP_ROOT:-$(brew --prefix)/opt/libomp} # off the usual paths
        fi
        return
    fi
    install_missing "${product_packages[@]}" "$@"
}

# forget_if_libraries_changed FOLDER LIBRARIES, for what tools/libraries/build has made. CMake
# remembers where it found libraries, and would not notice that one was rebuilt.
forget_if_libraries_changed() {
    if ! cat "$2"/built/* | cmp -s - "$1/libraries.txt"; then
        rm -rf "$1"
        mkdir -p "$1"
        cat "$2"/built/* >"$1/libraries.txt"
    fi
}

# build FOLDER [CMAKE OPTIONS]
build() {
    cmake -S . -B "$@" --log-level=WARNING
    cmake --build "$1" --parallel "$cores"
}

# library_folder TARGET. Other libraries cannot be built in a path with spaces or signs.
library_folder() {
    if [[ $(pwd -P) == *[^[:alnum:]/._+-]* ]]; then
        echo "${XDG_CACHE_HOME:-$HOME/.cache}/windwright/$1-libraries"
    else
        echo "build/$1-libraries"
    fi
}
