#!/bin/sh
# installed           prints what dpkg knows, a package a line, and then "auto NAME ARCHITECTURE" lines
# lists               prints when the lists were updated, and the time now
# ARGUMENT...         runs apt-cache
export LC_ALL=C LANGUAGE=
if ! command -v apt-get >/dev/null; then
    echo "the host has no apt; use the module \"package\" or \"dnf\"" >&2
    exit 1
fi
case $1 in
    installed)
        dpkg --print-architecture || exit
        # shellcheck disable=SC2016 # These are dpkg's fields.
        dpkg-query --show \
            --showformat='${db:Status-Status}\t${Package}\t${Architecture}\t${Version}\t${Section}\t${Provides}\n' || exit
        [ ! -r /var/lib/apt/extended_states ] || while read -r key value; do
            case $key$value in
                Package:*) package=$value ;;
                Architecture:*) architecture=$value ;;
                Auto-Installed:1) echo "auto $package $architecture" ;;
            esac
        done </var/lib/apt/extended_states
        ;;
    lists)
        stat -c %.9Y /var/lib/apt/periodic/update-success-stamp 2>/dev/null ||
            stat -c %.9Y /var/lib/apt/lists 2>/dev/null || echo 0
        date +%s.%N
        ;;
    # Without Pattern-Only, apt reads an unknown name that has a "." or "+" as a regular expression.
    *) apt-cache -o APT::Cmd::Pattern-Only=true "$@" ;;
esac
