#!/bin/sh
# Names the running containers, other than $1, that `systemctl daemon-reload` could strip of their GPUs: under Docker's
# systemd cgroup driver, those that got them by --gpus alone, which systemd knows nothing of.
grep -sqx dockerd /proc/[0-9]*/comm || exit 0
driver=$(docker info --format '{{.CgroupDriver}}') || exit
[ "$driver" = systemd ] || exit 0
running=$(docker ps --quiet) || exit
[ -n "$running" ] || exit 0
# shellcheck disable=SC2086 # The ids are words.
docker inspect --format '{{if and .HostConfig.DeviceRequests (not .HostConfig.Devices) (not .HostConfig.Privileged)}}{{.Name}}{{end}}' \
    $running 2>/dev/null | sed -n 's|^/||p' | grep -vxF -- "$1"
exit 0
