# shellcheck shell=bash disable=SC2154 # keeper.sh and state.sh set the variables
# Turns the image into one host's disk: a plain Slurm node as an admin would have set it up.

# Units that reach for the kernel or hardware, and timers that would change files under a test.
masked_units=(
    systemd-sysctl.service systemd-binfmt.service systemd-modules-load.service systemd-pstore.service
    systemd-udevd.service systemd-udev-trigger.service systemd-random-seed.service systemd-remount-fs.service
    systemd-journald-audit.socket modprobe@.service getty.target console-getty.service
    proc-sys-fs-binfmt_misc.automount proc-sys-fs-binfmt_misc.mount dev-hugepages.mount
    sys-kernel-config.mount sys-kernel-debug.mount sys-kernel-tracing.mount sys-fs-fuse-connections.mount
    apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer e2scrub_all.timer e2scrub_reap.service fstrim.timer
)

# copy_tree FROM ROOT: owners and modes do not depend on who made the checkout.
copy_tree() {
    tar -C "$1" --owner=0 --group=0 --mode=u=rwX,go=rX -c . | tar -C "$2" --no-overwrite-dir --keep-directory-symlink -x
}

# add_account ROOT NAME ID
add_account() {
    echo "$2:x:$3:$3::/home/$2:/bin/bash" >>"$1/etc/passwd"
    echo "$2:*:20000::::::" >>"$1/etc/shadow"
    echo "$2:x:$3:" >>"$1/etc/group"
    echo "$2:!::" >>"$1/etc/gshadow"
    install -d -o "$3" -g "$3" -m 700 "$1/home/$2" "$1/home/$2/.ssh"
    [[ $2 == user1 ]] || install -o "$3" -g "$3" -m 600 "$site/.lab/id_ed25519.pub" "$1/home/$2/.ssh/authorized_keys"
}

# give_identity ROOT HOST
give_identity() {
    local host
    host_name "$2" >"$1/etc/hostname"
    rm -f "$1"/etc/machine-id "$1"/var/lib/dbus/machine-id "$1"/etc/resolv.conf "$1"/etc/ssh/ssh_host_*
    tr -d - </proc/sys/kernel/random/uuid >"$1/etc/machine-id"
    : >"$1/etc/resolv.conf"
    {
        echo "127.0.0.1 localhost"
        for host in "${hosts[@]}"; do
            echo "${addresses[$host]} $(host_name "$host") $host"
        done
    } >"$1/etc/hosts"
    cp "$state/$2.key" "$1/etc/ssh/ssh_host_ed25519_key"
    cp "$state/$2.key.pub" "$1/etc/ssh/ssh_host_ed25519_key.pub"
    cat "$state/munge.key" >"$1/etc/munge/munge.key"
}

# choose_services ROOT HOST
choose_services() {
    local unit disabled=(docker-registry)
    case $2 in
        # Where there is no GPU, Docker starts at its first use.
        ctl*) disabled+=(slurmd docker containerd) ;;
        login*) disabled+=(slurmctld slurmd docker containerd) ;;
        cpu*) disabled+=(slurmctld docker containerd) ;;
        gpu*) disabled+=(slurmctld) ;;
    esac
    for unit in "${disabled[@]}"; do
        rm -f "$1/etc/systemd/system/multi-user.target.wants/$unit.service"
    done
    for unit in "${masked_units[@]}"; do
        ln -sf /dev/null "$1/etc/systemd/system/$unit"
    done
}

# wipe_disk HOST, which is off.
wipe_disk() {
    local disk=$state/disks/$1
    umount --recursive "$disk/root"
    umount "$disk/image"
    ! mountpoint -q "$disk/tools" || umount "$disk/tools"
    rm -r --one-file-system "$disk"/{changes,work}
}

# make_disk HOST SUITE IMAGE STAND_INS TOOLS; the last may be empty.
make_disk() {
    local disk=$state/disks/$1
    local root=$disk/root layers=$disk/image
    mkdir -p "$disk"/{image,tools,changes,work,root}
    # The bind keeps commas and colons in the cache's path out of the overlay's options.
    mount --bind -o ro "$3" "$disk/image"
    [[ -z $5 ]] || { mount --bind -o ro "$5" "$disk/tools" && layers=$disk/tools:$layers; }
    mount -t overlay -o "lowerdir=$layers,upperdir=$disk/changes,workdir=$disk/work" overlay "$root"

    copy_tree "$lab/node" "$root"
    if [[ $2 == bookworm ]]; then
        echo CgroupPlugin=cgroup/v1 # 22.05 cannot turn it off
    else
        echo CgroupPlugin=disabled
    fi >"$root/etc/slurm/cgroup.conf"
    chmod 440 "$root/etc/sudoers.d/admin"
    # The audit id belongs to the real machine's login, and a host may not change it.
    sed -i '/pam_loginuid/d' "$root/etc/pam.d/sshd"
    add_account "$root" admin 1000
    add_account "$root" nosudo 1001
    add_account "$root" user1 1002
    give_identity "$root" "$1"
    choose_services "$root" "$1"
    lay_out "$root" "$1"
    if [[ $1 == gpu* ]]; then
        copy_tree "$4/gpu-node" "$root"
        chroot "$root" ldconfig
    fi
}
