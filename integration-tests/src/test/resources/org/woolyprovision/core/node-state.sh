#!/bin/sh
# show    lists what the modules for packages, accounts and services may have changed on a lab node
# reset   removes the tests' packages and accounts, and their units named tiny-*
# shellcheck disable=SC2016 # The fields are dpkg's.
export LC_ALL=C
if [ "$1" = reset ]; then
    debs=$(dpkg-query --show --showformat='${Package}\n' | grep '^tiny-')
    [ -z "$debs" ] || echo "$debs" | xargs dpkg --purge || exit
    rm -rf /var/lib/apt/extended_states /var/lib/dnf/history.* "$(rpm --eval '%_dbpath')"
    systemctl stop 'tiny-*' user@1002.service
    systemctl reset-failed
    find /etc/systemd /usr/lib/systemd/system -name 'tiny-*' -delete
    find /home -mindepth 1 -maxdepth 1 ! -name admin ! -name nosudo ! -name user1 -exec rm -r {} +
    rm -rf /srv/work /home/user1/.config /home/user1/made /etc/systemd/system/user@.service.d /etc/systemd/user/*
    cp -p /srv/start/* /etc
    exit
fi
dpkg-query --show --showformat='${db:Status-Status} ${Package} ${Version}\n' | grep ' tiny-'
apt-mark showauto 'tiny-*' | sed 's/^/automatic /'
rpm --query --all | sort
sort /etc/passwd /etc/shadow /etc/group /etc/gshadow
# Ansible's temporary files and the journal of another user's tasks are left out.
find /home /srv/work /etc/systemd/system /etc/systemd/user /usr/sbin/policy-rc.d* \( -path /home/admin -o -name .ansible -o -path /home/user1/.local \) -prune \
    -o -printf '%p %y %m %U:%G %l\n' 2>/dev/null | sort
systemctl list-units --state=active --plain --no-legend 'tiny*' | cut -d ' ' -f 1
