#!/bin/bash
# Builds the files of the sshd container. Usage: packages.sh SUITE TARGET [MIRROR]. The cache is keyed by this file.
set -euo pipefail
mmdebstrap --mode=root --format=directory --variant=essential --include='openssh-server sudo tcsh' \
    --keyring=/usr/share/keyrings/debian-archive-keyring.gpg \
    --dpkgopt='path-exclude=/usr/share/doc/*' \
    --dpkgopt='path-exclude=/usr/share/man/*' \
    --dpkgopt='path-exclude=/usr/share/locale/*' \
    "$@"
