#!/bin/bash
# Has one node of each folder under $1 register with a private controller, and run a job on its first GRES.
# The folders are as for judge.sh. A folder's verdict is "works", or says what went wrong.
# shellcheck disable=SC2317,SC2015 # await calls the tests; each step may fail
set -u

listens() { # PORT, in hexadecimal
    [[ $(</proc/net/tcp) == *":$1 00000000:0000 0A"* ]]
}

await() { # PID COMMAND...: fails if the process ends first
    local tries=0
    until "${@:2}"; do
        kill -0 "$1" 2>/dev/null && ((tries++ < 600)) && [[ $(<log) != *"cannot stat file"* ]] || return 1
        sleep 0.1
    done
}

has_registered() {
    scontrol show node "$node" >shown 2>/dev/null && ! grep -q 'SlurmdStartTime=None' shown
}

try() {
    cd "$1" || exit
    node=$(head -n 1 ask)
    cp /etc/slurm/cgroup.conf "$(dirname "$0")/judge.conf" etc/
    sed -i "s/^PartitionName=judge/&${node:+ Nodes=$node}/" etc/judge.conf
    busybox ip link set lo up
    busybox ip address add 192.0.2.10/24 dev lo
    echo "hosts: files" >nsswitch
    mount --bind nsswitch /etc/nsswitch.conf
    mount --bind hosts /etc/hosts
    mount --bind etc /etc/slurm
    mount -t tmpfs -o mode=755 none /var/lib/slurm
    export SLURM_CONF=/etc/slurm/judge.conf
    : >log
    slurmctld -D -i >>log 2>&1 &
    await $! listens 1E89 && await $! grep -q 'Running as primary' log || { echo "slurmctld exits" && return; }
    [[ -n $node ]] || { echo works && return; }
    slurmd -D -N "$node" >>log 2>&1 &
    await $! has_registered || { echo "slurmd exits" && return; }
    ! grep -q 'State=.*\(INVALID_REG\|DRAIN\)' shown || { echo "the node is invalid" && return; }
    local gres
    gres=$(sed -n "s/^NodeName=$node .*Gres=\([a-z]*\).*/\1/p" etc/slurm.conf)
    # shellcheck disable=SC2016 # The job expands it.
    timeout 30 srun --immediate=10 --partition=judge --mem=1 ${gres:+"--gres=$gres:1"} \
        sh -c 'echo "sees=$CUDA_VISIBLE_DEVICES."' >job 2>&1 </dev/null
    grep -q sees= job || { echo "the job is refused" && return; }
    [[ $gres != gpu && $gres != shard ]] || grep -q 'sees=[0-9]' job || { echo "the job is told no GPU" && return; }
    echo works
}

if [[ $1 == --one ]]; then
    try "$2" >"$2/verdict"
    exit 0
fi
for file in /dev/nvidia{0..7} /dev/dxg; do
    [[ -e $file ]] || mknod "$file" c 1 3
done
printf '%s\0' "$1"/*/ | xargs -0 -n 1 -P 4 unshare --net --mount-proc --pid --fork bash "$0" --one
for folder in "$1"/*/; do
    echo "=== $(basename "$folder")"
    cat "$folder/verdict" <(grep -shE 'Reason=|fatal:|error:|^srun' "$folder"/{shown,job,log} | tail -n 3) | sed 's/^/log /'
done
