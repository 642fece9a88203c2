#!/bin/sh
# Prints four lists, each after a line "=": init scripts, loaded services, service files, and the state of each such file.
set -f
export LC_ALL=C
PATH=$PATH:/usr/sbin:/sbin
if [ ! -d /run/systemd/system ]; then
    echo "systemd does not run here, and no other service manager is supported" >&2
    exit 1
fi
echo '='
if [ -d /etc/init.d ] && command -v service >/dev/null && ! command -v chkconfig >/dev/null; then
    service --status-all 2>/dev/null
fi
echo '='
systemctl list-units --type=service --all --plain --no-legend --no-pager || exit
echo '='
files=$(systemctl list-unit-files --type=service --no-legend --no-pager) || exit
printf '%s\n=\n' "$files"
# shellcheck disable=SC2046 # A unit's name has no blank.
systemctl show --property=Names,ActiveState -- $(printf '%s\n' "$files" | sed -e 's/ .*//' -e '/@\.service$/d')
