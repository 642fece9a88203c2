#!/bin/sh
# Waits until WAIT_PATH or WAIT_HOST:WAIT_PORT is "there" or "gone", as WAIT_UNTIL says. With WAIT_REGEX, "there" also
# needs a match. With WAIT_STATES, "there" means that the port has connections in one of those states.
# Prints the seconds that took; the path's attributes; and for a match in a file, its offset in the Base64 that follows.
# Exits with 3 if WAIT_TIMEOUT passes first.
# shellcheck disable=SC2153,SC2016 # The module sets them, and it is bash that expands what is quoted.
need() {
    echo "$1" >&2
    exit 1
}

search() {
    LC_ALL=C grep -Pza -e "$WAIT_REGEX" "$@"
}

connected() {
    cat /proc/net/tcp /proc/net/tcp6 | grep -F ":$WAIT_PORT_HEX " | {
        while read -r _ near far state _; do
            [ "${near#*:}" = "$WAIT_PORT_HEX" ] || continue
            case " $WAIT_STATES " in *" $state "*) ;; *) continue ;; esac
            case " $WAIT_EXCLUDED " in *" ${far%:*} "*) continue ;; esac
            case " $WAIT_LOCAL " in *" ${near%:*} "* | *" any "*) exit 0 ;; esac
        done
        exit 1
    }
}

greets() {
    left=$((WAIT_TIMEOUT - $(date +%s) + start))
    timeout "$((left > 0 ? left : 1))" bash -c '
        exec 3<>"/dev/tcp/$WAIT_HOST/$WAIT_PORT" || exit
        while part=$(dd bs=64k count=1 <&3 && echo .) && [ "$part" != . ]; do
            said=$said${part%.}
            ! printf %s "$said" | LC_ALL=C grep -Pzaq -e "$WAIT_REGEX" || exit 0
        done
        exit 1'
}

there() {
    if [ -n "$WAIT_PATH" ]; then
        [ -e "$WAIT_PATH" ] && { [ -z "$WAIT_REGEX" ] || search -q <"$WAIT_PATH"; }
    elif [ -n "$WAIT_STATES" ]; then
        connected
    elif [ -n "$WAIT_REGEX" ]; then
        greets
    elif command -v bash; then
        timeout "$WAIT_CONNECT" bash -c 'exec 3<>"/dev/tcp/$WAIT_HOST/$WAIT_PORT"'
    else
        timeout "$WAIT_CONNECT" nc -z -- "$WAIT_HOST" "$WAIT_PORT"
    fi >/dev/null 2>&1
}

# Only the part around the match travels, since the file may be a long log.
show_match() {
    offset=$(search -bo <"$WAIT_PATH" | head -c 20 | head -n 1 | cut -d: -f1)
    before=$((${offset:-0} < 4096 ? ${offset:-0} : 4096))
    echo "$before"
    tail -c "+$((${offset:-0} - before + 1))" -- "$WAIT_PATH" | head -c 1000000 | base64 -w 0
}

finish() {
    echo $(($(date +%s) - start))
    if [ -e "$WAIT_PATH" ]; then
        stat -c "$WAIT_FORMAT" -- "$WAIT_PATH"
        if [ "$1" -eq 0 ] && [ -n "$WAIT_REGEX" ]; then show_match; fi
    fi
    exit "$1"
}

if [ -n "$WAIT_PORT" ] && [ -z "$WAIT_STATES" ] && ! command -v bash >/dev/null; then
    [ -z "$WAIT_REGEX" ] || need "reading from a port needs bash on the host; install it"
    command -v nc >/dev/null || need "trying a port needs bash or nc on the host; install one of them"
fi
if [ -n "$WAIT_REGEX$WAIT_STATES" ]; then
    search -q </dev/null
    [ $? -eq 1 ] || need "this needs a grep with -P on the host, and a search_regex that it can read"
fi
start=$(date +%s)
sleep "$WAIT_DELAY"
if [ -z "$WAIT_PATH$WAIT_PORT" ]; then
    sleep "$WAIT_TIMEOUT"
    finish 0
fi
while :; do
    if there; then now=there; else now=gone; fi
    [ "$now" != "$WAIT_UNTIL" ] || finish 0
    [ $(($(date +%s) - start)) -lt "$WAIT_TIMEOUT" ] || finish 3
    sleep "$WAIT_SLEEP"
done
