#!/bin/sh
# Prints the value of the variable $2, or the home of the user $2 (our own if empty). Fails if there is none.
if [ "$1" = variable ]; then
    exec printenv -- "$2"
elif [ -z "$2" ] && [ -n "${HOME:-}" ]; then
    printf '%s\n' "$HOME"
else
    entry=$(getent passwd -- "${2:-$(id -u)}") || exit 1
    printf '%s\n' "$entry" | cut -d: -f6
fi
