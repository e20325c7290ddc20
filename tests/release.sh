#!/usr/bin/env bash
# Installs the last commit from git and from its packages, and uses each binary outside the checkout.
# Arguments, such as --debug, go to `cargo install`.
set -euo pipefail
checkout=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=$work/target
# Without this, a --debug build would read the page from sources that are deleted below.
export CARGO_PROFILE_DEV_DEBUG_ASSERTIONS=false

# try FOLDER: serves, plays, and fetches the page with its script.
try() {
    local cupmachine=$1/bin/cupmachine
    export CUPMACHINE_HOME=$1/home
    coproc "$cupmachine" serve --listen 127.0.0.1:0 --log error
    server=$COPROC_PID
    read -r _ _ url <&"${COPROC[0]}"
    "$cupmachine" play sticks --agent random --games 3 --server "$url" >/dev/null
    "$cupmachine" machine sticks --json --server "$url" | grep -q '"games":3,'
    script=$(curl --silent --fail "$url" | grep -o '/web/[^"]*main.js' | head -1)
    curl --silent --fail --output /dev/null "$url$script"
    kill "$server"
    wait "$server"
    server=
    echo "$(basename "$1"): it plays, learns and serves the page"
}

git clone --quiet "$checkout" "$work/clone"
cd "$work/clone"
cargo package --quiet --locked --workspace --no-verify

# A folder of crates stands in for the registry: the dependencies, and then our own packages.
mkdir "$work/.cargo"
cargo vendor --locked "$work/crates" >"$work/.cargo/config.toml" 2>/dev/null
for package in "$CARGO_TARGET_DIR"/package/*.crate; do
    tar --extract --file "$package" --directory "$work/crates"
    printf '{"files":{},"package":"%s"}' "$(sha256sum "$package" | cut -d' ' -f1)" \
        >"$work/crates/$(basename "$package" .crate)/.cargo-checksum.json"
done
cd "$work"
rm -rf clone

install=(cargo install --quiet --locked --config "$work/.cargo/config.toml" "$@")
"${install[@]}" --root "$work/from-git" --git "file://$checkout" --rev "$(git -C "$checkout" rev-parse HEAD)" cupmachine
try "$work/from-git"
"${install[@]}" --root "$work/from-packages" cupmachine
try "$work/from-packages"
