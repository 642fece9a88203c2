#!/bin/sh
# Process 1 of a light host: Debian's sshd with its usual settings, on the host's own address.
set -eu
umount /sys/fs/cgroup
mkdir -m 755 /run/sshd
exec /usr/sbin/sshd -D -h /etc/ssh/key -o "ListenAddress=$(hostname -i)"
