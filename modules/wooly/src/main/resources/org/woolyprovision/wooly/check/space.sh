#!/bin/sh
# Prints the free KiB of the file system that holds, or would hold, the path $1.
path=$1
while [ ! -e "$path" ]; do path=$(dirname -- "$path"); done
df -Pk -- "$path" | awk 'NR == 2 { print $4 }'
