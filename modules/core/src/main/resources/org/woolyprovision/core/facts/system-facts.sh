#!/bin/sh
# system-facts SECONDS FACT_FOLDER SUBSET...
# Prints files and answers, each under a heading as "head -v" writes it; NUL; the name, status and text of each local
# fact, each ended by NUL; NUL; the environment, with a NUL after each variable. SECONDS limits what may hang.
heading() {
    printf '\n==> %s <==\n' "$1"
}

wanted() {
    case $subsets in *" $1 "*) return 0 ;; esac
    return 1
}

files() {
    set -- /etc/os-release /usr/lib/os-release /etc/debian_version /etc/redhat-release /etc/centos-release \
        /etc/oracle-release /etc/lsb-release /var/lib/dbus/machine-id /etc/machine-id /etc/resolv.conf \
        /etc/selinux/config /sys/fs/selinux/enforce /sys/fs/selinux/policyvers /proc/1/comm /proc/cmdline \
        /proc/loadavg /proc/sys/crypto/fips_enabled /etc/ssh/ssh_host_*_key.pub
    if wanted hardware || wanted virtual; then
        dmi=/sys/devices/virtual/dmi/id
        set -- "$@" /proc/cpuinfo /proc/meminfo /proc/uptime /proc/mounts /proc/self/mountinfo /proc/modules \
            /proc/1/cgroup /proc/xen/capabilities /run/systemd/container \
            "$dmi"/bios_* "$dmi"/board_* "$dmi"/chassis_* "$dmi"/product_* "$dmi"/sys_vendor
    fi
    if wanted network; then
        for name in address mtu operstate type speed flags bridge/bridge_id bridge/stp_state bonding/slaves \
            bonding/mode bonding/miimon bonding/lacp_rate bonding/primary bonding_slave/perm_hwaddr device/uevent; do
            set -- "$@" /sys/class/net/*/"$name"
        done
    fi
    echo
    head -v -c 4000000 -- "$@"
    heading present
    for path in /run/systemd/system /run/ostree-booted /etc/init.d /sbin/openrc /usr/bin/dnf /usr/bin/microdnf \
        /usr/bin/apt-get /usr/bin/zypper /usr/bin/pacman /sbin/apk /sys/kernel/security/apparmor /.dockerenv \
        /proc/xen /dev/kvm /sys/class/net/*/brif/*; do
        [ ! -e "$path" ] || echo "$path"
    done
    ! command -v systemctl >/dev/null || echo systemctl
    heading links
    stat -c %N /usr/bin/dnf /sbin/init /etc/products.d/baseproduct
}

platform() {
    heading uname
    uname -snrmv
    heading bits
    getconf LONG_BIT
    heading names
    read -r node </proc/sys/kernel/hostname
    # shellcheck disable=SC2016 # It is the inner shell that expands them.
    timeout "$seconds" sh -c 'set -- $(getent ahosts "$1") && [ $# -gt 0 ] && getent hosts "$1"' - "$node"
}

mounts() {
    set --
    while read -r device folder _; do
        case $folder in *\\*) folder=$(printf '%b' "$(printf '%s' "$folder" | sed 's/\\/\\0/g')") ;; esac
        # A server that is gone must not cost the sizes of the local disks, so those come first.
        case $device in
            //* | *:/* | \\*) set -- "$@" "$folder" ;;
            /*) set -- "$folder" "$@" ;;
        esac
    done </proc/mounts
    heading sizes
    timeout -s KILL "$seconds" stdbuf -oL stat -f -c '%S %s %b %a %c %d %n' -- "$@"
    heading uuids
    stat -c %N /dev/disk/by-uuid/* /dev/mapper/*
}

network() {
    command -v ip >/dev/null || PATH=$PATH:/usr/sbin:/sbin
    command -v ip >/dev/null || return 0
    heading addresses
    ip -o addr show
    # Looks in the routing table, for the addresses that Ansible looks for. Nothing is sent.
    heading route4
    ip -4 route get 8.8.8.8
    heading route6
    ip -6 route get 2404:6800:400a:800::1012
}

answers() {
    export LC_ALL=C QUOTING_STYLE=literal
    files
    if wanted platform; then platform; fi
    if wanted date_time; then
        heading date
        date '+%s %N %z %Z'
        year=$(date +%Y)
        printf '%s\n' "$year-01-15" "$year-07-15" | date -f - '+%z %Z'
    fi
    if wanted user; then
        heading user
        id -g
        getent passwd "$(id -u)"
    fi
    if wanted lsb && command -v lsb_release >/dev/null; then
        heading lsb
        lsb_release -a
    fi
    if wanted hardware; then
        heading nproc
        (unset OMP_NUM_THREADS OMP_THREAD_LIMIT && nproc)
        mounts
    fi
    if wanted virtual; then
        heading container
        tr '\0' '\n' </proc/1/environ | sed -n 's/^container=//p'
    fi
    if wanted network; then network; fi
}

local_facts() {
    for file in "$1"/*.fact; do
        [ -e "$file" ] || continue
        if [ -x "$file" ]; then text=$("$file"); else text=$(cat -- "$file"); fi
        printf '%s\0' "$file" "$?" "$text"
    done
}

# In subshells, so that the environment is passed on and printed as it was.
(
    seconds=$1
    shift 2
    subsets=" $* "
    answers
) 2>/dev/null
printf '\0'
if [ -n "$2" ]; then (local_facts "$2"); fi
printf '\0'
env -0
