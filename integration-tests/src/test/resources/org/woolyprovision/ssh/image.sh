#!/bin/bash
# Writes the sshd container's files to standard output, as a tar archive. Usage: image.sh CHECKOUT
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin
# shellcheck source=scripts/lib/install.sh
. "$1/scripts/lib/install.sh"
# shellcheck source=integration-tests/lab/state.sh
. "$1/integration-tests/lab/state.sh"
# shellcheck source=integration-tests/lab/cache.sh
. "$1/integration-tests/lab/cache.sh"

# The lab's cache builds with the packages.sh of this folder.
lab=$(dirname "$(readlink -f "$0")")
digest=$(sha256sum <"$lab/packages.sh")
install_lab_tools
image=$(cached "sshd-${digest:0:12}" build_image trixie)
tar -C "$image" --numeric-owner --exclude='./dev/*' -c .
