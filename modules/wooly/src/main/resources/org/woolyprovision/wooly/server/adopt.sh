#!/bin/sh
# Usage: look|take|give RUNTIME NAME
# look prints key=value lines on a container that is not ours. take and give get them as their environment.
# shellcheck disable=SC2154,SC2086 # the environment has the variables, and the units are words
runtime=$2 name=$3

inspect() { # FORMAT CONTAINER
    "$runtime" container inspect --format "$1" "$2" 2>/dev/null
}

is_ours() {
    [ "$(inspect '{{index .Config.Labels "wooly-provision"}}' "$name")" = server ]
}

case $1 in
look)
    if is_ours || ! policy=$(inspect '{{.HostConfig.RestartPolicy.Name}}' "$name"); then exit 0; fi
    echo "policy=${policy:-no}"
    echo "running=$(inspect '{{.State.Running}}' "$name")"
    found='' enabled='' active=''
    for file in /etc/systemd/system/*.service; do
        grep -sEq "^[^#]*(--name[ =]|(docker|podman) start( -[-a-z]+)* )\"?$name(\"| |\$)" "$file" || continue
        found="$found ${file##*/}"
        ! systemctl --quiet is-enabled "${file##*/}" || enabled="$enabled ${file##*/}"
        ! systemctl --quiet is-active "${file##*/}" || active="$active ${file##*/}"
    done
    printf '%s\n' "units=${found# }" "enabled=${enabled# }" "active=${active# }"
    ;;
take)
    [ -z "$units" ] || systemctl disable --now $units || exit
    # One that was run with --rm goes as it stops.
    ! inspect . "$name" >/dev/null || "$runtime" stop "$name" || exit
    "$runtime" update --restart=no "$name" 2>/dev/null
    "$runtime" rename "$name" "$name-by-hand" || { sleep 2 && ! inspect . "$name" >/dev/null; }
    ;;
give)
    systemctl stop "$name.service" 2>/dev/null
    ! is_ours || "$runtime" rm --force "$name"
    if inspect . "$name-by-hand" >/dev/null; then
        "$runtime" rename "$name-by-hand" "$name" && "$runtime" update "--restart=$policy" "$name" || exit
    fi
    [ -z "$units" ] || systemctl daemon-reload || exit
    [ -z "$enabled" ] || systemctl enable $enabled || exit
    [ -z "$active" ] || exec systemctl start $active
    [ "$running" != true ] || "$runtime" start "$name"
    ;;
esac
