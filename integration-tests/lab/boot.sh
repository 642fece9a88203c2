#!/bin/bash
# Process 1 of a host, until it becomes systemd. Everything that could change the real machine is left out or read-only.
# Usage: boot.sh HOST ROOT CGROUP DROPPED_CAPABILITIES, in the host's namespaces.
set -euo pipefail
host=$1 root=$2 cgroup=$3 dropped_capabilities=$4

# A cgroup namespace is rooted where its maker stands, so the move comes first.
if [[ -n $cgroup ]]; then
    echo 0 >"$cgroup/cgroup.procs"
    exec unshare --cgroup "$0" "$host" "$root" '' "$dropped_capabilities"
fi
cd "$root"

mount -t tmpfs -o mode=755,nosuid,nodev run run
mount -t proc -o nosuid,nodev,noexec proc proc
echo "$host" >proc/sys/kernel/hostname
cat proc/sys/kernel/random/uuid >run/boot-id
for path in proc/{sys,sysrq-trigger,irq,bus,fs,acpi,scsi,mtrr,dynamic_debug}; do
    [[ ! -e $path ]] || mount --bind -o ro "$path" "$path"
done
# Docker needs these, and they belong to the host's own network namespace.
mount --bind proc/sys/net proc/sys/net
mount -o remount,bind,rw proc/sys/net
mount --bind -o ro run/boot-id proc/sys/kernel/random/boot_id
mount -t sysfs -o ro,nosuid,nodev,noexec sysfs sys
# A host has none of this machine's cards. A test may put some here.
[[ ! -d sys/bus/pci/drivers ]] || mount -t tmpfs -o mode=755 pci sys/bus/pci/drivers
mount -t cgroup2 -o nosuid,nodev,noexec cgroup2 sys/fs/cgroup

mount -t tmpfs -o mode=755,nosuid dev dev
while read -r name major minor; do
    mknod -m 666 "dev/$name" c "$major" "$minor"
done <<END
null 1 3
zero 1 5
full 1 7
random 1 8
urandom 1 9
tty 5 0
END
if [[ $host == gpu* ]]; then
    for name in nvidia0 nvidia1 nvidiactl; do
        mknod -m 666 "dev/$name" c 1 3
    done
fi
mkdir dev/pts dev/shm
mount -t devpts -o newinstance,ptmxmode=666,mode=620,gid=5 devpts dev/pts
mount -t tmpfs -o mode=1777,nosuid,nodev shm dev/shm
ln -s pts/ptmx dev/ptmx

pivot_root . mnt
hash -r
cd /
umount --lazy /mnt
mount --make-rshared /
exec env -i container=lab /usr/bin/setpriv --bounding-set "$dropped_capabilities" /sbin/init </dev/null
