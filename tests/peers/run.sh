#!/bin/sh
# Usage: ./run.sh bench|scale|sweeps|careless|lessons|nodes|spectators [arguments]
# Needs Linux, two cores, Node 22 or newer, and `cargo build --release`.
set -eu
cd "$(dirname "$0")"
for folder in . bun; do
  case $1 in lessons | nodes) break ;; esac
  [ -d $folder/node_modules ] ||
    (cd $folder && npm install --ignore-scripts --legacy-peer-deps --no-audit --no-fund --no-package-lock)
done
mkdir -p results
script=$1
shift
[ "$script" = bench ] || exec node "$script.js" "$@"
exec taskset -c 1 node bench.js "$@"
