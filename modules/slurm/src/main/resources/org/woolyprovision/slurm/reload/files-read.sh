#!/bin/sh
# Prints the files' checksums if the process started after the last change to any of them. Usage: PID REEXECUTES FILE...
pid=$1
reexecutes=$2
shift 2
ticks=$(sed 's/.*) //' "/proc/$pid/stat" | cut -d ' ' -f 20)
[ -n "$ticks" ] || exit 1
# Without --systemd, a daemon in the foreground keeps its process over a reconfigure. Its other threads all begin anew.
if [ "$reexecutes" = true ] && ! tr '\0' '\n' <"/proc/$pid/cmdline" | grep -qx -e --systemd; then
    oldest=$(cat "/proc/$pid"/task/*/stat 2>/dev/null | sed -e "/^$pid /d" -e 's/.*) //' | cut -d ' ' -f 20 | sort -n | head -n 1)
    ticks=${oldest:-$ticks}
fi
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
