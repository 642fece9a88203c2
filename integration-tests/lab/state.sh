# shellcheck shell=bash
# Where a running lab keeps its state, how to reach its hosts, and how it is removed.

hosts=(ctl gpu01 gpu02 cpu01)
layout=copied
# shellcheck disable=SC2034 # read by the scripts that source this one
declare -A addresses=(
    [ctl]=192.0.2.10 [gpu01]=192.0.2.11 [gpu02]=192.0.2.12 [cpu01]=192.0.2.21 [ctl2]=192.0.2.9 [login01]=192.0.2.31
)
system_path=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
# Powers over the kernel that no namespace confines.
dropped_capabilities=-sys_module,-sys_boot,-sys_time,-sys_rawio,-sys_pacct,-syslog,-wake_alarm,-block_suspend
dropped_capabilities+=,-mac_admin,-mac_override,-audit_control,-audit_read

# fail CAUSE REMEDY
fail() {
    printf 'error: %s\n       %s\n' "$1" "$2" >&2
    exit 1
}

# await SECONDS COMMAND...: repeats the command until it succeeds, for as long as the lab exists.
await() {
    local deadline=$((SECONDS + $1))
    shift
    until "$@"; do
        [[ -d $state ]] && ((SECONDS < deadline)) || return 1
        sleep 0.1
    done
}

# Sets site, state, cgroup, layout and hosts. A lab is known by its folder's path, so labs in different folders share nothing.
locate_lab() {
    local digest
    site=$(realpath -m -- "$1")
    digest=$(sha256sum <<<"$site")
    state=/run/wooly-lab-${digest:0:12}
    cgroup=''
    [[ ! -f $state/cgroup ]] || read -r cgroup <"$state/cgroup"
    [[ ! -f $state/shape ]] || { read -r layout && read -r -a hosts; } <"$state/shape"
}

# Prints what a host calls itself, which is also its name in Slurm.
host_name() {
    if [[ $layout == hyperpod && $1 == ?pu* ]]; then echo "ip-${addresses[$1]//./-}"; else echo "$1"; fi
}

own_cgroup() {
    local tree
    tree=$(findmnt --noheadings --first-only --types cgroup2 --output TARGET) || return 1
    realpath -m "$tree$(sed -n 's/^0:://p' /proc/self/cgroup)"
}

create_state() {
    local parent host
    parent=$(own_cgroup) || fail "no cgroup2 tree is mounted." "The lab needs Linux 5.14 or newer, with cgroup2."
    mkdir -m 700 "$state"
    cgroup=$parent/${state##*/}
    echo "$cgroup" >"$state/cgroup"
    if ! mkdir -p "$cgroup"/{keeper,commands} || [[ ! -f $cgroup/cgroup.kill ]]; then
        tear_down
        fail "cannot make a cgroup under $parent that can be killed as a whole." \
            "The lab needs Linux 5.14 or newer, on a real or virtual machine rather than in a container."
    fi
    printf '%s\n' "$layout" "${hosts[*]}" >"$state/shape"
    mkfifo "$state/power"
    for host in "${hosts[@]}"; do
        echo "${addresses[$host]} $host"
    done | cat - /etc/hosts >"$state/hosts"
}

# Prints when a live process started. Ids are reused; an id together with this is not.
start_time() {
    local line fields
    [[ $1 =~ ^[0-9]+$ ]] && { read -r line <"/proc/$1/stat"; } 2>/dev/null || return 1
    read -r -a fields <<<"${line##*) }"
    [[ ${fields[0]} != Z ]] && echo "${fields[19]}"
}

is_running() {
    local keeper started
    [[ -f $state/keeper ]] && read -r keeper started <"$state/keeper" && [[ $(start_time "$keeper") == "$started" ]]
}

# Prints the id, as this machine sees it, of a host's systemd.
init_of() {
    local process
    [[ -d $cgroup/$1/init.scope ]] || return 1
    while read -r process; do
        if grep -qs '^NSpid:.*[[:space:]]1$' "/proc/$process/status"; then
            echo "$process"
            return 0
        fi
    done <"$cgroup/$1/init.scope/cgroup.procs"
    return 1
}

# enter_host HOST COMMAND...: replaces this shell.
enter_host() {
    local init
    init=$(init_of "$1") || exit 1
    shift
    umask 022
    exec env -i PATH="$system_path:/opt/slurm/bin" HOME=/root USER=root LOGNAME=root LANG=C.UTF-8 TERM="${TERM:-dumb}" \
        nsenter --target "$init" --mount --uts --ipc --net --pid --cgroup --root --wd \
        setpriv --pdeathsig KILL --bounding-set "$dropped_capabilities" -- "$@"
}

on_host() (
    enter_host "$@" </dev/null
)

is_empty() {
    ! grep -qs '^populated 1' "$1/cgroup.events"
}

remove_cgroup() {
    [[ -d $1 ]] || return 0
    [[ ! -f $1/cgroup.kill ]] || echo 1 >"$1/cgroup.kill"
    await 60 is_empty "$1" || fail "processes in $1 survive SIGKILL." "Look at cgroup.procs there, then try again."
    find "$1" -depth -type d -exec rmdir {} +
}

# Mounts, disks and the network exist only in the lab's namespaces, and go with its last process.
tear_down() {
    local lock
    if { exec {lock}<"$state"; } 2>/dev/null; then
        flock "$lock"
        if [[ -n $cgroup && $(own_cgroup) == "$cgroup"/* ]]; then
            echo 0 >"${cgroup%/*}/cgroup.procs"
        fi
        remove_cgroup "$cgroup"
        remove_site
        # Only the keeper sees the disks mounted.
        ! mountpoint -q "$state/disks" || umount --lazy "$state/disks"
        rm -rf --one-file-system "$state"
        exec {lock}<&-
    else
        remove_site
    fi
}
