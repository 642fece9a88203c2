#!/bin/sh
# Prints a line for each file that tells it from a copy. A missing file is told by its folder. Usage: FILE...
export LC_ALL=C
boot=$(cat /proc/sys/kernel/random/boot_id 2>/dev/null || uname -n)
for file; do
    real=$(readlink -m -- "$file")
    # Opening them refreshes what a network file system has cached.
    ls -- "${real%/*}/" >/dev/null 2>&1
    subject=$real
    head -c 1 -- "$real" >/dev/null 2>&1 || subject=${real%/*}/
    # A file is replaced through its folder.
    writable=no
    [ ! -w "${real%/*}/" ] || writable=yes
    cached=no
    case $real in */conf-cache/* | /run/slurm/conf/*) cached=yes ;; esac
    echo "$cached $writable $boot $(stat -c '%d %i %Y %Z' -- "$subject" || echo 0 0 0 0)" \
        "$(stat -f -c '%i %T' -- "$subject" || echo 0 none)"
done
