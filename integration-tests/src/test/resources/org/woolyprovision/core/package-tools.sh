#!/bin/bash
# Prints the path of a tar archive that adds dnf, rpmbuild, createrepo_c and python3-apt to a Debian 13 node. Only the
# tests of packages need them, so they are kept out of the node image. Usage: package-tools.sh CHECKOUT
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin
lab=$1/integration-tests/lab
# shellcheck source=scripts/lib/install.sh
. "$1/scripts/lib/install.sh"
# shellcheck source=integration-tests/lab/state.sh
. "$lab/state.sh"
# shellcheck source=integration-tests/lab/cache.sh
. "$lab/cache.sh"

build_archive() { # IMAGE TARGET
    unpack_packages trixie "$1" "$2/tree" python3-apt dnf rpm createrepo-c &&
        tar -C "$2/tree" -cf "$2/tools.tar" . && rm -r "$2/tree"
}

install_lab_tools
image=$(cached_image trixie)
digest=$(cat "$0" "$lab/packages.sh" | sha256sum)
tools=$(cached "package-tools-${digest:0:12}" build_archive "$image")
echo "$tools/tools.tar"
