#!/bin/sh
# Prints the checksum of the file $1 by the algorithm $2. Fails unless the file's SHA-256 is $3.
[ -f "$1" ] && [ "$(sha256sum <"$1")" = "$3  -" ] && "$2sum" <"$1"
