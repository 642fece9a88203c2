#!/bin/sh
# The rules of a table come on standard input; none stand for no table.
# Usage: compare TABLE   prints "same" if the kernel has just those
#        load TABLE
PATH=$PATH:/usr/sbin:/sbin
rules=$(cat)
if [ "$1" = load ]; then
    printf '%s\n' "${rules:-table inet $2; delete table inet $2}" | nft -f -
    exit
fi

wanted=''
# nft lists rules in its own words, so they are loaded into a network that nothing else has, and listed there.
# shellcheck disable=SC2016 # the inner shell expands it
[ -z "$rules" ] || wanted=$(printf '%s\n' "$rules" | unshare --net sh -c 'nft -f - && nft -s list table inet "$1"' sh "$2") || exit
[ "$(nft -s list table inet "$2" 2>/dev/null)" != "$wanted" ] || echo same
