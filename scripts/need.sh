#!/bin/sh
# Usage: scripts/need.sh PROGRAM... [--if-possible PROGRAM...]
# Installs each program that isn't on PATH, saying so first. What is not installed for the whole
# system goes under .tools/, with a link in .tools/bin.
set -eu

tools="$(cd "$(dirname "$0")/.." && pwd)/.tools"
PATH="$tools/bin:$PATH"

# Sets the program's package in Debian, Homebrew and conda-forge, and other names it may have.
describe() {
    debian='' brew='' conda='' aliases='' service=''
    case "$1" in
    redis-server) debian=redis-server brew=redis conda=redis-server aliases=valkey-server ;;
    chromium) debian=chromium brew=chromium aliases='chromium-browser google-chrome' ;;
    chromium-headless-shell) debian=$1 ;;
    dovecot) debian=dovecot-imapd brew=dovecot aliases=/usr/sbin/dovecot ;;
    postgres) debian=postgresql brew=postgresql conda=postgresql aliases='/usr/lib/postgresql/*/bin/postgres' ;;
    postfix) debian=postfix aliases=/usr/sbin/postfix ;;
    nginx) debian=nginx brew=nginx aliases=/usr/sbin/nginx ;;
    caddy) debian=caddy brew=caddy conda=caddy ;;
    WebKitWebDriver) debian=webkit2gtk-driver ;;
    Xvfb) debian=xvfb ;;
    node) debian=nodejs brew=node conda=nodejs ;;
    npm) debian=npm brew=node conda=nodejs ;;
    curl | git | jq | openssl) debian=$1 brew=$1 conda=$1 ;;
    uv) brew=uv conda=uv ;;
    esac
    case "$1" in redis-server | dovecot | postfix | nginx | caddy) service=$1 ;; postgres) service=postgresql ;; esac
}

has() { command -v "$1" >/dev/null 2>&1; }

link() { mkdir -p "$tools/bin" && ln -sf "$1" "$tools/bin/$program"; }

found() {
    has "$program" && return
    for name in $aliases; do
        has "$name" && link "$(command -v "$name")" && return
    done
    return 1
}

apt_install() {
    has apt-get || return
    sudo=''
    if [ "$(id -u)" != 0 ]; then
        has sudo || return
        sudo=sudo
    fi
    echo "Installing system packages with ${sudo:+sudo }apt-get: $*."
    # One unreachable source fails the update, though the package may come from another.
    $sudo apt-get update -qq || true
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
}

# Takes the programs to install. It runs in a subshell, so `program` is kept.
from_debian() (
    packages='' services=''
    for program in "$@"; do
        describe "$program"
        [ -n "$debian" ] && ! found || continue
        packages="$packages $debian"
        if [ -d /run/systemd/system ] && ! systemctl cat "$service" >/dev/null 2>&1; then
            services="$services $service"
        fi
    done
    [ -n "$packages" ] && apt_install $packages || return
    # Debian starts a server as it installs it. We run our own, so disable those that we installed.
    for service in $services; do $sudo systemctl disable --now "$service" || true; done
)

from_homebrew() {
    [ -n "$brew" ] && has brew || return
    echo "Installing $brew with Homebrew."
    brew install "$brew"
}

from_conda_forge() {
    [ -n "$conda" ] || return
    for client in micromamba mamba conda; do
        has "$client" || continue
        echo "Installing conda-forge's $conda into .tools, with $client."
        "$client" create -q -y -p "$tools/$program" --override-channels -c conda-forge "$conda" &&
            link "$tools/$program/bin/$program" && return
    done
    return 1
}

from_pypi() {
    [ "$program" = uv ] && has python3 || return
    echo "Installing uv into .tools, with pip."
    python=python3
    if ! python3 -m pip --version >/dev/null 2>&1; then
        # Debian's Python comes with neither pip nor ensurepip.
        python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv || return
        python3 -m venv "$tools/pip" || return
        python="$tools/pip/bin/python"
    fi
    "$python" -m pip install -q --upgrade --target "$tools/uv" uv && link "$tools/uv/bin/uv"
}

# Together is much quicker. If that fails, each is tried alone below.
[ $# = 1 ] || from_debian "$@" || true

optional=''
for program in "$@"; do
    [ "$program" = --if-possible ] && optional=yes && continue
    describe "$program"
    found && continue
    echo "$program is needed, and is not on PATH."
    for source in from_pypi from_debian from_homebrew from_conda_forge; do
        "$source" "$program" && found && continue 2
    done
    [ -n "$optional" ] && echo "Going on without $program." && continue
    echo "Could not install $program. Put it on PATH, then try again." >&2
    exit 1
done
