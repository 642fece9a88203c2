#!/bin/sh
# Waits until files that another host has written show here too. Usage: SECONDS [SHA256 FILE]...
deadline=$(($(date +%s) + $1))
shift
while [ $# -gt 0 ]; do
    real=$(readlink -m -- "$2")
    # Until its folder is opened, NFS may go on finding the file that was replaced, or none.
    ls -- "${real%/*}/" >/dev/null 2>&1
    if [ "$({ sha256sum <"$2"; } 2>/dev/null | cut -d ' ' -f 1)" = "$1" ]; then
        shift 2
    elif [ "$(date +%s)" -lt "$deadline" ]; then
        sleep 1
    else
        printf '%s\n' "$2"
        exit 1
    fi
done
