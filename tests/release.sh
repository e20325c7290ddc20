#!/usr/bin/env bash
# Installs the last commit from a wheel, from git and from its packages, and uses each binary outside
# the checkout. With --debug they are built without optimisation.
set -euo pipefail
checkout=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=$work/target
# Without this, a --debug build would read the page from sources that are deleted below.
export CARGO_PROFILE_DEV_DEBUG_ASSERTIONS=false

try() {
    CUPMACHINE_HOME=$1/home "$checkout/tests/installed.sh" "$1/bin/cupmachine"
}

git clone --quiet "$checkout" "$work/clone"
cd "$work/clone"
python3 -m venv "$work/from-wheel"
"$work/from-wheel/bin/pip" install --quiet maturin
profile=$([ "${1:-}" = --debug ] && echo dev || echo release)
"$work/from-wheel/bin/maturin" build --quiet --profile "$profile" --out "$work/wheels"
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

"$work/from-wheel/bin/pip" install --quiet --no-index "$work"/wheels/*.whl
try "$work/from-wheel"
install=(cargo install --quiet --locked --config "$work/.cargo/config.toml" "$@")
"${install[@]}" --root "$work/from-git" --git "file://$checkout" --rev "$(git -C "$checkout" rev-parse HEAD)" cupmachine
try "$work/from-git"
"${install[@]}" --root "$work/from-packages" cupmachine
try "$work/from-packages"
