#!/bin/sh
# Prints the files' checksums if the process started after the last change to any of them. Usage: PID FILE...
pid=$1
shift
ticks=$(sed 's/.*) //' "/proc/$pid/stat" | cut -d ' ' -f 20)
[ -n "$ticks" ] || exit 1
read -r uptime _ </proc/uptime
started=$(($(date +%s%3N) - ${uptime%.*}${uptime#*.}0 + ticks * 1000 / $(getconf CLK_TCK)))

checksums=
for file; do
    [ -f "$file" ] || exit 0
    # Reading it first refreshes what a network file system has cached of its times.
    checksum=$(sha256sum <"$file")
    [ "$(stat -L -c %.3Z -- "$file" | tr -d '.,')" -le "$started" ] || exit 0
    checksums="$checksums ${checksum%% *}"
done
echo "$checksums"
