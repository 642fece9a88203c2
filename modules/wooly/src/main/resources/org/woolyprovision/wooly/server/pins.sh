#!/bin/sh
# Prints "RUNTIME ID NAME" for each pinned name. Given those three, it gives the name back, if the image is still there.
if [ $# -gt 0 ]; then
    ! "$1" image inspect "$2" >/dev/null 2>&1 || "$1" tag "$2" "$3"
    exit
fi
for runtime in docker podman; do
    # Asking one that is not in use would start it, or make its folders.
    case $runtime in
    docker) grep -sqx dockerd /proc/[0-9]*/comm ;;
    podman) [ -d /run/containers ] || [ -d /var/lib/containers/storage ] ;;
    esac || continue
    "$runtime" images --no-trunc --format "$runtime {{.ID}} {{.Repository}}:{{.Tag}}" 2>/dev/null | grep ' localhost/woolyai-server:pinned-'
done
exit 0
