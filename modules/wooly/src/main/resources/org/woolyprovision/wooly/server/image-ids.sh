#!/bin/sh
# Prints NAME=ID for each of the given images that is there. Usage: RUNTIME NAME...
runtime=$1
shift
for name; do
    if id=$("$runtime" image inspect --format '{{.Id}}' "$name" 2>/dev/null); then
        echo "$name=$id"
    fi
done
