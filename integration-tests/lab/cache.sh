# shellcheck shell=bash disable=SC2154 # scripts/lab sets the variables
# What is slow to build is built once, outside the checkout, under a name that holds its recipe's digest.

cache=$(realpath -m "${WOOLY_LAB_CACHE:-/var/cache/wooly-provision-lab}")

# cached NAME BUILDER ARGUMENT...: prints the entry's path. The builder gets the folder to fill as its last argument.
cached() {
    local entry=$cache/$1
    shift
    if [[ ! -d $entry ]]; then
        # Root only: an image holds set-uid programs that get no security updates.
        install -d -m 700 "$cache"
        (
            flock 9
            [[ ! -d $entry ]] || exit 0
            rm -rf --one-file-system "$entry.partial"
            "$@" "$entry.partial" 9>&- >"$entry.log" 2>&1 </dev/null ||
                fail "building ${entry##*/} failed." "The end of $entry.log:"$'\n'"$(tail -n 20 "$entry.log")"
            mv "$entry.partial" "$entry"
        ) 9>"$entry.lock" || exit 1
    fi
    echo "$entry"
}

# The source that serves Debian's own archive, as apt itself reads it. Ubuntu has none; mmdebstrap then uses its default.
debian_mirror() {
    # shellcheck disable=SC2016 # $(REPO_URI) is apt's syntax
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' 'Identifier: Packages' | sed -n 1p
}

find_mirror() {
    if [[ -z $(debian_mirror) ]] && grep -qx 'ID=debian' /etc/os-release; then
        refresh_package_lists
    fi
    debian_mirror
}

build_image() {
    local mirror
    mirror=$(find_mirror)
    # Package scripts run in namespaces of their own, so no mount or daemon outlasts an interrupted build.
    setpriv --pdeathsig KILL unshare --mount --uts --ipc --pid --mount-proc --kill-child \
        "$lab/packages.sh" "$1" "$2" ${mirror:+"$mirror"}
}

# cached_image SUITE
cached_image() {
    local digest name
    digest=$(sha256sum <"$lab/packages.sh")
    name=image-$1-${digest:0:12}
    [[ -d $cache/$name ]] || echo "Building the $1 node image in $cache. This happens once and takes a minute or two." >&2
    cached "$name" build_image "$1"
}

# cached_stand_ins SUITE IMAGE
cached_stand_ins() {
    local digest
    digest=$(cd "$lab" && find packages.sh stand-ins -type f -exec sha256sum {} + | LC_ALL=C sort | sha256sum)
    cached "stand-ins-$1-${digest:0:12}" "$lab/stand-ins/build.sh" "$2"
}
