#!/bin/sh
# Says who listens on TCP port $1, as key=value lines; nothing if nobody does.
inode=$(cat /proc/net/tcp /proc/net/tcp6 2>/dev/null |
    awk -v port="$(printf ':%04X' "$1")" '$4 == "0A" && substr($2, length($2) - 4) == port { print $10; exit }')
[ -n "$inode" ] || exit 0
echo listening=yes
process=$(find /proc/[0-9]*/fd -lname "socket:\[$inode\]" -print -quit 2>/dev/null)
process=${process%/fd/*}
[ -n "$process" ] || exit 0
echo "namespace=$(readlink "$process/ns/pid")"
echo "process=$(tr -cd '[:print:]' <"$process/comm") (pid ${process#/proc/})"
