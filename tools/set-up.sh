# shellcheck shell=bash
# Shared by the scripts beside it: moves to the project's root, installs packages, builds.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# What the program needs to build and run on Debian 12.
product_packages=(
    gcc libc6-dev make cmake pkg-config
    libgdal-dev libnetcdf-dev zlib1g-dev libglib2.0-dev libcairo2-dev libpango1.0-dev
    libinih-dev libjansson-dev libzip-dev libsdl2-dev
    fonts-ebgaramond fonts-dejavu-core fonts-noto-core fonts-noto-cjk
)

# Installs whichever of the product's packages, and of those named, are missing.
install_packages() {
    local package missing=() as_root=()
    for package in "${product_packages[@]}" "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    echo "Installing Debian packages: ${missing[*]}"
    if ((EUID != 0)); then
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# build FOLDER [CMAKE OPTIONS]
build() {
    cmake -S . -B "$@" --log-level=WARNING
    cmake --build "$1" --parallel "$(nproc)"
}
