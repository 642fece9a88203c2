#!/bin/sh
# Runs "systemctl $1" on the unit $2, with the option $3 unless that is empty.
case $1 in
    # A unit that has hit its start limit refuses to start until the count is reset.
    start | restart) systemctl reset-failed -- "$2" 2>/dev/null ;;
esac
systemctl ${3:+"$3"} "$1" -- "$2" && exit
status=$?
case $1 in
    start | restart | reload)
        journalctl --sync 2>/dev/null
        echo "The last lines that $2 logged:" >&2
        journalctl --unit="$2" --boot --lines=20 --no-pager --quiet --output=cat >&2
        ;;
esac
exit "$status"
