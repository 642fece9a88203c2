#!/bin/sh
# show    lists what the modules for packages, accounts and services may have changed on a lab node
# reset   removes the packages of repository.sh
# shellcheck disable=SC2016,SC2046 # The fields are dpkg's, and names have no blank.
export LC_ALL=C
if [ "$1" = reset ]; then
    debs=$(dpkg-query --show --showformat='${Package}\n' | grep '^tiny-')
    [ -z "$debs" ] || echo "$debs" | xargs dpkg --purge || exit
    rm -rf /var/lib/apt/extended_states /var/lib/dnf/history.* "$(rpm --eval '%_dbpath')"
    exit
fi
dpkg-query --show --showformat='${db:Status-Status} ${Package} ${Version}\n' | grep ' tiny-'
apt-mark showauto 'tiny-*' | sed 's/^/automatic /'
rpm --query --all | sort
sort /etc/passwd /etc/shadow /etc/group /etc/gshadow
find /home /srv/work /etc/systemd/system /etc/systemd/user /usr/sbin/policy-rc.d* -path /home/admin -prune \
    -o -printf '%p %y %m %U:%G %l\n' 2>/dev/null | sort
systemctl list-units --state=active --plain --no-legend 'tiny*' | cut -d ' ' -f 1
