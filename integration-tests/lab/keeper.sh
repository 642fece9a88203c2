#!/bin/bash
# Holds a lab's network and disks in its own namespaces, and powers the hosts on. They die when it does.
# Usage: keeper.sh SITE SUITE IMAGE STAND_INS TOOLS OWNER OWNER_START, in new network and mount namespaces.
set -euo pipefail
suite=$2 image=$3 stand_ins=$4 tools=$5 owner=$6 owner_start=$7

lab=$(dirname "$0")
# shellcheck source=integration-tests/lab/state.sh
. "$lab/state.sh"
# shellcheck source=integration-tests/lab/site.sh
. "$lab/site.sh"
# shellcheck source=integration-tests/lab/disk.sh
. "$lab/disk.sh"
# shellcheck source=integration-tests/lab/layout.sh
. "$lab/layout.sh"

connect() {
    local network=$state/disks/$1/network
    touch "$network"
    unshare --net="$network" true
    ip link add "$1" master lab up type veth peer name eth0 netns "$network"
    nsenter --net="$network" ip -batch - <<END
link set lo up
address add ${addresses[$1]}/24 dev eth0
link set eth0 up
END
}

power_on() {
    mkdir "$cgroup/$1"
    setpriv --pdeathsig KILL nsenter --net="$state/disks/$1/network" unshare --mount --uts --ipc --pid --kill-child \
        "$lab/boot.sh" "$1" "$state/disks/$1/root" "$cgroup/$1" "$dropped_capabilities" {power}<&- &
}

locate_lab "$1"
echo "$$ $(start_time $$)" >"$state/keeper"
exec {power}<>"$state/power"

ip -batch - <<END
link set lo up
link add lab address 02:00:c0:00:02:01 type bridge
address add 192.0.2.1/24 dev lab
link set lab up
END

# The size is what df shows a host, not memory taken.
mkdir "$state/disks"
mount -t tmpfs -o size=200g,mode=755 disks "$state/disks"
for host in "${hosts[@]}"; do
    make_disk "$host" "$suite" "$image" "$stand_ins" "$tools"
    connect "$host"
    power_on "$host"
done

while [[ -z $owner || $(start_time "$owner") == "$owner_start" ]]; do
    # A read that times out drops the bytes that it has taken, so this one only looks.
    if read -r -t 0 -u "$power"; then
        read -r -u "$power" host disk
        if [[ $disk == new ]]; then
            wipe_disk "$host"
            make_disk "$host" "$suite" "$image" "$stand_ins" "$tools"
        fi
        power_on "$host"
    else
        sleep 0.25
    fi
done
tear_down
