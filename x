#!/usr/bin/env bash
# Lists and installs the missing system packages, and then runs the console, the tests or the site's build.
set -euo pipefail
cd "$(dirname "$0")"

# Package names for each package manager: the window's libraries (play), and the programs that the tests run (test).
apt_play=(build-essential pkg-config libudev-dev libasound2-dev libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6)
apt_test=(xvfb xdotool xclip xprintidle x11-apps x11-xkb-utils openbox mesa-vulkan-drivers libvulkan1 umockdev wamerican wfrench wngerman wspanish)
dnf_play=(gcc pkgconf-pkg-config systemd-devel alsa-lib-devel libxkbcommon-x11 libX11-xcb libXcursor libXi)
dnf_test=(xorg-x11-server-Xvfb xdotool xclip xprintidle xwd setxkbmap openbox mesa-vulkan-drivers vulkan-loader umockdev words)
pacman_play=(gcc pkgconf systemd-libs alsa-lib libxkbcommon-x11 libx11 libxcursor libxi)
pacman_test=(xorg-server-xvfb xdotool xclip xprintidle xorg-xwd xorg-setxkbmap openbox vulkan-swrast vulkan-icd-loader umockdev words)

run_as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

is_installed() {
    case $1 in
    apt) [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$2" 2>/dev/null)" = installed ] ;;
    dnf) rpm --quiet --query --whatprovides "$2" ;;
    pacman) pacman --query "$2" >/dev/null 2>&1 ;;
    esac
}

# install_packages play|test
install_packages() {
    [ "$(uname)" = Linux ] || return 0
    local manager required package missing=()
    if command -v apt-get >/dev/null; then
        manager=apt required=("${apt_play[@]}")
        [ "$1" = play ] || required+=("${apt_test[@]}")
    elif command -v dnf >/dev/null; then
        manager=dnf required=("${dnf_play[@]}")
        [ "$1" = play ] || required+=("${dnf_test[@]}")
    elif command -v pacman >/dev/null; then
        manager=pacman required=("${pacman_play[@]}")
        [ "$1" = play ] || required+=("${pacman_test[@]}")
    else
        echo "Install your system's equivalents of: ${apt_play[*]}. The tests also use: ${apt_test[*]}" >&2
        return 0
    fi
    for package in "${required[@]}"; do
        is_installed "$manager" "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing with $manager: ${missing[*]}" >&2
    case $manager in
    apt)
        run_as_root apt-get update -qq
        run_as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
        ;;
    dnf) run_as_root dnf install --assumeyes "${missing[@]}" ;;
    pacman) run_as_root pacman --sync --noconfirm "${missing[@]}" ;;
    esac
}

command=${1:-}
[ $# = 0 ] || shift
case $command in
play)
    install_packages play
    exec cargo run --package oxcade -- "$@"
    ;;
test)
    install_packages test
    exec cargo test "$@"
    ;;
web)
    install_packages play
    if [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then
        echo "Installing with rustup: the wasm32-unknown-unknown target" >&2
        rustup target add wasm32-unknown-unknown
    fi
    exec cargo tools web "$@"
    ;;
*)
    echo "usage: ./x play [CART] [OPTION...] | ./x test [FILTER] | ./x web [--serve]" >&2
    exit 2
    ;;
esac
