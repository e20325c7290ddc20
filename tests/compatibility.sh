#!/usr/bin/env bash
# Plays the released clients against this checkout's server, and the other way round: the terminal
# client in bincode, and the Python kit in JSON. It needs a python3 that has `websockets`.
# RELEASED_BINARY and CURRENT_BINARY name builds to use in place of new ones.
set -euo pipefail
RELEASED_COMMIT=49e454f
checkout=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT
trap 'echo "failed: $BASH_COMMAND" >&2' ERR
set -o errtrace

mkdir "$work/released"
git -C "$checkout" archive $RELEASED_COMMIT | tar --extract --directory "$work/released"
if [ -z "${RELEASED_BINARY:-}" ]; then
    (cd "$work/released" && cargo build --locked --target-dir "$checkout/target/released")
    RELEASED_BINARY=$checkout/target/released/debug/cupmachine
fi
if [ -z "${CURRENT_BINARY:-}" ]; then
    (cd "$checkout" && cargo build --locked --target-dir target)
    CURRENT_BINARY=$checkout/target/debug/cupmachine
fi
declare -A binary=([released]=$RELEASED_BINARY [current]=$CURRENT_BINARY)
declare -A kit=([released]=$work/released/client/python [current]=$checkout/client/python)

# terminal VERSION USER ARGUMENT... and bot VERSION USER ARGUMENT...
terminal() {
    CUPMACHINE_HOME=$home/$2 timeout 120 "${binary[$1]}" "${@:3}" </dev/null
}
bot() {
    CUPMACHINE_HOME=$home/$2 PYTHONPATH=${kit[$1]} timeout 120 \
        python3 -B -m cupmachine_bot "${kit[$1]}/examples/random_bot.py" --name "$2" "${@:3}"
}

# prints COUNT TEXT COMMAND...: the command succeeds, and so many of its lines hold the text.
prints() {
    local output
    output=$("${@:3}")
    [ "$(grep --count --fixed-strings "$2" <<<"$output")" = "$1" ] && return
    printf '%s\nExpected %s lines with %s from: %s\n' "$output" "$1" "$2" "${*:3}" >&2
    return 1
}

# try CLIENT SERVER
try() {
    local played='"ending":"played"' client=$1 room opponent
    home=$work/$1-with-$2
    exec {ready}< <(
        CUPMACHINE_HOME=$home/operator exec "${binary[$2]}" serve --listen 127.0.0.1:0 --log error
    )
    server=$!
    read -r _ _ CUPMACHINE_SERVER <&$ready
    export CUPMACHINE_SERVER

    for room in sticks kalah reversi pegs; do
        prints 2 "$played" terminal "$client" ana play $room --agent random --games 2 --json
        prints 2 '"played"' bot "$client" bo $room --games 2 --json
    done
    prints 1 ' is learned' terminal "$client" ana play reversi --agent random
    prints 1 '"name":"reversi"' terminal "$client" ana rooms --json
    prints 4 "$played" terminal "$client" ana games kalah --json

    # A host's day, in a room of its own.
    prints 1 '"name":"class"' terminal "$client" ana room create class --game sticks --json
    prints 5 "$played" terminal "$client" ana match class machine random --games 5 --json
    prints 1 '"games":5,' terminal "$client" ana machine class --json
    prints 1 '"games":2,' terminal "$client" ana machine class --lesson 2 --json
    prints 1 '"chat":"off"' terminal "$client" ana room set class chat off --json
    terminal "$client" ana room rewind class 3 >/dev/null
    prints 1 '"games":3,' terminal "$client" ana machine class --json

    # Both versions and both codecs at one table, rated and on a clock.
    local terms=(class --vs human --rated --clock 1+1 --games 2 --json)
    prints 2 '"played"' bot "$2" cy "${terms[@]}" &
    opponent=$!
    prints 2 "$played" terminal "$client" ana play "${terms[@]}" --agent random
    wait $opponent

    kill "$server"
    wait "$server"
    server=
    echo "$1 clients play on the $2 server, in bincode and in JSON"
}

try released current
try current released
