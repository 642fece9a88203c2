#!/bin/bash
# Asks Slurm what it makes of each folder under $1, on a lab node. A folder holds etc/, which stands in for /etc/slurm,
# hosts, and in "ask" the nodes whose gres.conf matters. The answers go to its file "verdict".
set -u

# A daemon that is asked too early costs scontrol a second. 1E89 is the port 7817.
is_serving() {
    [[ $(<log) == *"Running as primary"* && $(</proc/net/tcp) == *":1E89 00000000:0000 0A"* ]]
}

# In namespaces of its own, the daemon has a private port and state, and nothing to talk to but itself.
judge() {
    cd "$1" || exit
    cp /etc/slurm/cgroup.conf "$(dirname "$0")/judge.conf" etc/
    busybox ip link set lo up
    busybox ip address add 192.0.2.10/24 dev lo
    echo "hosts: files" >nsswitch
    mount --bind nsswitch /etc/nsswitch.conf
    mount --bind hosts /etc/hosts
    mount --bind etc /etc/slurm
    mount -t tmpfs -o mode=700 none /var/lib/slurm
    export SLURM_CONF=/etc/slurm/judge.conf

    : >log
    slurmctld -D -i >log 2>&1 &
    local daemon=$! tries=0
    while kill -0 "$daemon" 2>/dev/null && ((tries++ < 3000)) && ! is_serving; do
        # Slurm waits a minute for a missing include, and then gives up.
        [[ $(<log) != *"cannot stat file"* ]] || break
        sleep 0.01
    done
    if is_serving && scontrol --all --oneliner show nodes >shown 2>/dev/null; then
        echo accepted
        cat shown
        scontrol --all --oneliner show partitions 2>/dev/null
    fi
    kill -KILL "$daemon" 2>/dev/null
    wait "$daemon" 2>/dev/null
    grep -E 'error:|fatal:' log | grep -viE 'state (save )?file|mpi|default partition|more than once' | sed 's/^/log /'

    local node
    [[ -s shown ]] || return
    while read -r node; do
        {
            timeout 10 slurmd -G -N "$node" 2>&1 </dev/null
            echo "exit $?"
        } | grep -E '^exit|Gres Name=|fatal:|(error|warning):.*(gres\.conf|gres/)' |
            grep -v 'invalid name' | sed "s/^/slurmd $node /"
    done <ask
}

if [[ $1 == --one ]]; then
    judge "$2" >"$2/verdict"
    exit 0
fi
for minor in {0..7}; do
    [[ -e /dev/nvidia$minor ]] || mknod "/dev/nvidia$minor" c 1 3
done
printf '%s\0' "$1"/*/ | xargs -0 -n 1 -P 4 unshare --net --mount-proc --pid --fork bash "$0" --one
for folder in "$1"/*/; do
    echo "=== $(basename "$folder")"
    cat "$folder/verdict"
done
