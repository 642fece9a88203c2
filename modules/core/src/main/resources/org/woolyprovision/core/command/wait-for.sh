#!/bin/sh
# Waits until WAIT_PATH or WAIT_HOST:WAIT_PORT is "there" or "gone", as WAIT_UNTIL says, and prints the seconds
# that took. Exits with 3 if WAIT_TIMEOUT passes first.
# shellcheck disable=SC2153 # The module sets them.
there() {
    if [ -n "$WAIT_PATH" ]; then
        [ -e "$WAIT_PATH" ]
    elif command -v bash; then
        # shellcheck disable=SC2016 # It is bash that expands them.
        timeout "$WAIT_CONNECT" bash -c 'exec 3<>"/dev/tcp/$WAIT_HOST/$WAIT_PORT"'
    else
        timeout "$WAIT_CONNECT" nc -z -- "$WAIT_HOST" "$WAIT_PORT"
    fi >/dev/null 2>&1
}

finish() {
    echo $(($(date +%s) - start))
    exit "$1"
}

if [ -n "$WAIT_PORT" ] && ! command -v bash >/dev/null && ! command -v nc >/dev/null; then
    echo "trying a port needs bash or nc on the host; install one of them" >&2
    exit 1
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
