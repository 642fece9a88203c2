#!/bin/sh
# Describes Docker on this host, as key=value lines. $1 is the server container's name, $2 its pinned image.
docker=$(command -v docker) || exit 0
echo "path=$docker"
if command -v nvidia-container-runtime-hook >/dev/null || command -v nvidia-cdi-hook >/dev/null; then
    echo toolkit=yes
fi
if command -v nvidia-container-cli >/dev/null && ! said=$(nvidia-container-cli info 2>&1); then
    echo "toolkit_error=$(printf '%s\n' "${said:-no message}" | tail -n 1)"
fi
if ! root=$(docker info --format '{{.DockerRootDir}}' 2>/dev/null) || [ -z "$root" ]; then
    echo "error=$(docker version 2>&1 >/dev/null | tail -n 1)"
    exit 0
fi
echo "root=$root"
docker image inspect "$2" >/dev/null 2>&1 && echo pinned=yes
docker container inspect --format '{{.State.Pid}} {{index .Config.Labels "wooly-provision"}}' "$1" 2>/dev/null |
    while read -r pid label; do
        [ -n "$pid" ] || continue
        echo "container=${label:-foreign}"
        [ "$pid" = 0 ] || echo "namespace=$(readlink "/proc/$pid/ns/pid")"
    done
