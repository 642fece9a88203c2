#!/bin/sh
# Prints part number $3 of the file $1, in parts of $2 bytes, as Base64. $1 had no link in it, and none is followed.
folder=${1%/*}
cd -P -- "${folder:-/}" || exit
if [ "$PWD" != "${folder:-/}" ]; then
    echo "a link has taken the place of a folder on its way; run again" >&2
    exit 1
fi
dd "if=./${1##*/}" bs="$2" skip="$3" count=1 iflag=nofollow,fullblock status=none | base64 -w 0
