#!/bin/sh
# The vendor's entry point by name. The image has only BusyBox, so this is plain sh.
if ! gpus=$(nvidia-smi -L 2>&1); then
    echo "no GPU is visible in this container: $gpus" >&2
    exit 1
fi
exec /usr/local/bin/woolyai-server "$(echo "$gpus" | wc -l)"
