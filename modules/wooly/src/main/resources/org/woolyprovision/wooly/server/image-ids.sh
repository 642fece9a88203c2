#!/bin/sh
# Prints NAME=ID for each of the given images that Docker has.
for name; do
    if id=$(docker image inspect --format '{{.Id}}' "$name" 2>/dev/null); then
        echo "$name=$id"
    fi
done
