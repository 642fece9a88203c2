#!/bin/sh
# Gives an image a name that no pull can move. Usage: RUNTIME archive|registry|anywhere IMAGE PINNED REGISTRY PULLED_AS
# REGISTRY_USER and REGISTRY_PASSWORD may hold a login.
set -e
runtime=$1 image=$3

if [ "$2" = archive ]; then
    "$runtime" load --quiet
elif [ "$2" = registry ] || ! "$runtime" image inspect "$image" >/dev/null 2>&1; then
    if [ -n "${REGISTRY_USER:-}" ]; then
        DOCKER_CONFIG=$(mktemp -d /run/wooly-login.XXXXXX)
        trap 'rm -rf "$DOCKER_CONFIG"' EXIT
        trap 'exit 1' HUP INT TERM
        export DOCKER_CONFIG REGISTRY_AUTH_FILE="$DOCKER_CONFIG/config.json"
        printf '%s' "$REGISTRY_PASSWORD" | "$runtime" login "--username=$REGISTRY_USER" --password-stdin "$5" >/dev/null
    fi
    image=$6
    "$runtime" pull --quiet "$image"
fi

built_for=$("$runtime" image inspect --format '{{.Architecture}}' "$image")
case $built_for:$(uname -m) in
amd64:aarch64 | arm64:x86_64)
    echo "the image is built for $built_for, and the node is $(uname -m)" >&2
    exit 1
    ;;
esac
"$runtime" tag "$image" "$4"
