#!/bin/sh
# Prints the MIME type of the path $1 and the flags of the path $2, each unless it is empty.
[ -z "$1" ] || printf 'mime %s\n' "$(file -b --mime-type --mime-encoding -- "$1" 2>/dev/null)"
[ -z "$2" ] || printf 'flags %s\n' "$(lsattr -vd -- "$2" 2>/dev/null)"
