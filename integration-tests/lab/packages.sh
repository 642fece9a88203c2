#!/bin/bash
# Builds the lower layer of a node's disk: Debian's packages, untouched.
# Usage: packages.sh SUITE TARGET [MIRROR]. The cache is keyed by this file, so any edit costs a new download.
set -euo pipefail
suite=$1

packages=(
    systemd systemd-sysv dbus openssh-server sudo
    munge slurmctld slurmd slurm-client
    docker.io docker-registry busybox-static
    python3 acl ca-certificates curl iproute2 procps
)
[[ $suite == bookworm ]] || packages+=(docker-cli)

mmdebstrap --mode=root --format=directory --variant=apt --include="${packages[*]}" \
    --keyring=/usr/share/keyrings/debian-archive-keyring.gpg \
    --dpkgopt='path-exclude=/usr/share/doc/*' \
    --dpkgopt='path-exclude=/usr/share/man/*' \
    --dpkgopt='path-exclude=/usr/share/locale/*' \
    "$@"
