#!/bin/sh
# Prints part number $3 of the file $1, in parts of $2 bytes, as Base64.
[ -r "$1" ] && dd bs="$2" skip="$3" count=1 iflag=fullblock status=none <"$1" | base64 -w 0
