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

# This machine's apt fetches what the image lacks. The packages are only unpacked, so none of their scripts runs.
build_tools() { # IMAGE TARGET
    local work=$2/work package mirror
    local apt=(
        apt-get --quiet --yes --no-install-recommends -o Acquire::Languages=none -o APT::Sandbox::User=root
        -o "Dir::State=$work" -o "Dir::State::status=$work/status" -o "Dir::Cache=$work"
        -o "Dir::Etc::sourcelist=$work/sources.list" -o "Dir::Etc::sourceparts=$work/none"
        -o "Dir::Etc::preferences=$work/none/file" -o "Dir::Etc::preferencesparts=$work/none"
    )
    mkdir -p "$work"/{lists/partial,archives/partial,none,tree} && cp "$1/var/lib/dpkg/status" "$work" || return
    mirror=$(find_mirror)
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror:-http://deb.debian.org/debian} trixie main" \
        >"$work/sources.list"
    "${apt[@]}" update && "${apt[@]}" install --download-only python3-apt dnf rpm createrepo-c || return
    for package in "$work"/archives/*.deb; do
        dpkg-deb --extract "$package" "$work/tree" || return
    done
    tar -C "$work/tree" -cf "$2/tools.tar" . && rm -r "$work"
}

install_lab_tools
image=$(cached_image trixie)
digest=$(cat "$0" "$lab/packages.sh" | sha256sum)
tools=$(cached "package-tools-${digest:0:12}" build_tools "$image")
echo "$tools/tools.tar"
