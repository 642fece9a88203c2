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

# unpack_packages SUITE IMAGE TARGET PACKAGE...: fills TARGET with what the image lacks for these packages. This machine's
# apt fetches them. They are only unpacked, so none of their scripts runs.
unpack_packages() {
    local suite=$1 image=$2 target=$3 work=$3/.work package mirror folder
    local apt=(
        apt-get --quiet --yes --no-install-recommends -o Acquire::Languages=none -o APT::Sandbox::User=root
        -o "Dir::State=$work" -o "Dir::State::status=$work/status" -o "Dir::Cache=$work"
        -o "Dir::Etc::sourcelist=$work/sources.list" -o "Dir::Etc::sourceparts=$work/none"
        -o "Dir::Etc::preferences=$work/none/file" -o "Dir::Etc::preferencesparts=$work/none"
    )
    shift 3
    mkdir -p "$work"/{lists/partial,archives/partial,none} && cp "$image/var/lib/dpkg/status" "$work" || return
    mirror=$(find_mirror)
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror:-http://deb.debian.org/debian} $suite main" \
        >"$work/sources.list"
    "${apt[@]}" update && "${apt[@]}" install --download-only "$@" || return
    for package in "$work"/archives/*.deb; do
        dpkg-deb --extract "$package" "$target" || return
    done
    # In the image these are links into /usr, which a folder would hide.
    for folder in bin sbin lib lib64; do
        [[ ! -d $target/$folder ]] || { cp -a "$target/$folder" "$target/usr" && rm -r "${target:?}/$folder"; } || return
    done
    rm -r "$work"
}

# build_tools SUITE IMAGE MICROMAMBA TARGET
build_tools() {
    local packages=(gcc libc6-dev libslurm-dev environment-modules nftables clustershell strace jq)
    # Debian 13's slurmdbd exits on its first answer from Debian 13's MariaDB.
    if [[ $1 == bookworm ]]; then packages+=(slurmdbd mariadb-server); else packages+=(podman crun privoxy apache2-utils); fi
    # apt will not have both module systems at once.
    unpack_packages "$1" "$2" "$4" lmod && unpack_packages "$1" "$2" "$4" "${packages[@]}" || return
    # Debian has no Apptainer.
    [[ $1 == bookworm || -z $3 ]] ||
        "$3" create --yes --always-copy --prefix "$4/opt/apptainer" --relocate-prefix /opt/apptainer --channel conda-forge apptainer
}

# cached_tools SUITE IMAGE: the layer that `up --with tools` lays over the image.
cached_tools() {
    local digest micromamba
    micromamba=$(command -v micromamba) || true
    digest=$({ declare -f build_tools && echo "$2 $micromamba"; } | sha256sum)
    cached "tools-$1-${digest:0:12}" build_tools "$1" "$2" "$micromamba"
}
