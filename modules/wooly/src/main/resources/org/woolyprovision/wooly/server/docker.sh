#!/bin/sh
# Describes Docker or Podman on this host, as key=value lines. Usage: auto|docker|podman CONTAINER PINNED_IMAGE
runtime=$1
# The podman-docker package has a script of Docker's name.
if [ "$runtime" = auto ]; then
    runtime=docker
    if command -v podman >/dev/null && ! docker --version 2>/dev/null | grep -q '^Docker'; then runtime=podman; fi
fi
echo "runtime=$runtime"
path=$(command -v "$runtime") || exit 0
echo "path=$path"
if [ "$runtime" = podman ]; then
    folder='{{.Store.GraphRoot}}'
    echo "cdi=$(nvidia-ctk cdi list 2>/dev/null | sed -n 's,^nvidia\.com/gpu=,,p' | xargs)"
else
    folder='{{.DockerRootDir}}'
    if command -v nvidia-container-runtime-hook >/dev/null || command -v nvidia-cdi-hook >/dev/null; then
        echo toolkit=yes
    fi
    if command -v nvidia-container-cli >/dev/null && ! said=$(nvidia-container-cli info 2>&1); then
        echo "toolkit_error=$(printf '%s\n' "${said:-no message}" | tail -n 1)"
    fi
fi
if ! root=$("$runtime" info --format "$folder" 2>/dev/null) || [ -z "$root" ]; then
    echo "error=$("$runtime" version 2>&1 >/dev/null | tail -n 1)"
    exit 0
fi
echo "root=$root"
"$runtime" image inspect "$3" >/dev/null 2>&1 && echo pinned=yes

# Our server may still run under the other one.
other=$(systemctl show --property=ExecStart --value -- "$2.service" 2>/dev/null | sed -n 's,^{ path=[^ ]*/\(docker\|podman\) .*,\1,p')
[ "$other" != "$runtime" ] || other=''
for each in "$runtime" $other; do
    "$each" container inspect --format '{{.State.Pid}} {{index .Config.Labels "wooly-provision"}}' "$2" 2>/dev/null
done | while read -r pid label; do
    [ -n "$pid" ] || continue
    echo "container=${label:-foreign}"
    [ "$pid" = 0 ] || echo "namespace=$(readlink "/proc/$pid/ns/pid")"
done
