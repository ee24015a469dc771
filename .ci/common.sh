# What `run` and `release` share. It is sourced at the top of the checkout.
# shellcheck shell=bash

scratch=$(mktemp -d)
declare -A started

# Every build shares its dependencies through this folder, also one from outside the checkout.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
# Nothing is compiled again after an edit here, nor opened in a debugger.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false
export PIP_DISABLE_PIP_VERSION_CHECK=1

clean_up() {
    local group
    for group in "${started[@]}"; do
        kill -- "-$group" 2>/dev/null || true
    done
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

# Runs a function in the background. It gets a process group, so that a failure elsewhere can end all of it.
start() {
    set -m
    "$1" </dev/null >"$scratch/$1.log" 2>&1 &
    started[$1]=$!
    set +m
}

# Waits for a function that was started, shows what it printed, and fails if it did.
finish() {
    local status=0
    wait "${started[$1]}" || status=$?
    unset "started[$1]"
    cat "$scratch/$1.log"
    return "$status"
}

install_debian() {
    if dpkg --status "$@" >/dev/null 2>&1; then
        return
    fi
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# Makes the environment $scratch/python, with maturin in it.
install_python() {
    python3 -m venv "$scratch/python"
    pip_install maturin==1.17.0
}

# Most of what the packages hold is never imported, so it is not compiled.
pip_install() { "$scratch/python/bin/pip" install --quiet --no-compile "$@"; }
