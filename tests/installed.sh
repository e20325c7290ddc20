#!/usr/bin/env bash
# installed.sh PROGRAM: serves, plays, and fetches the page with its script. Set CUPMACHINE_HOME first.
set -euo pipefail
cupmachine=$1
cd "$(mktemp -d)"
touch said
"$cupmachine" serve --listen 127.0.0.1:0 --log error >said &
server=$!
trap 'kill "$server"' EXIT
until read -r _ _ url <said; do
    kill -0 "$server"
    sleep 0.1
done
"$cupmachine" play sticks --agent random --games 3 --server "$url" >/dev/null
"$cupmachine" machine sticks --json --server "$url" | grep '"games":3,' >/dev/null
script=$(curl --silent --fail "$url" | grep -o '/web/[^"]*main.js' | head -1)
curl --silent --fail --output /dev/null "$url$script"
echo "$cupmachine plays, learns and serves the page"
