#!/bin/sh
# What the crash tests do on a node. The arguments are one of these functions and its own.
set -eu
PATH=/usr/bin:/usr/sbin
state=/run/breaker
journal=/var/lib/wooly-provision

install_breaker() {
    for program in chmod chown ln mkdir mv rm sync systemctl timeout; do
        ln -s /srv/breaker.sh "/usr/local/sbin/$program"
    done
}

arm() {
    rm -rf $state
    mkdir $state
    echo 0 >$state/count
    echo "$@" >$state/armed
}

# Prints the call at which the run was broken, if it was.
fired() {
    cat $state/fired 2>/dev/null || :
}

# A shell that has lost its connection first finishes what it was sent.
disarm() {
    fired
    rm -f $state/armed $state/fired
    if [ -e $journal/lock ]; then flock $journal/lock true; fi
}

# One line for each path: its name, a tab, and all else that counts. The arguments say whose content does.
files() {
    find /etc /usr/local -printf '%p\t%y %m %u:%g %l\n'
    find "$@" -type f -exec md5sum {} + | sed -E 's/^([0-9a-f]+)  (.*)/\2 content\t\1/'
    if [ -e $journal/owed.json ]; then printf 'owed\t%s\n' "$(cat $journal/owed.json)"; fi
}

app() {
    files /etc/app /etc/systemd/system /usr/local/app
    printf 'service\t%s\n' "$(systemctl show -p ActiveState,UnitFileState,NeedDaemonReload app | sort | xargs)"
    printf 'started with\t%s\n' "$(xargs </run/app.read 2>/dev/null)"
}

# The old version of the service that app.yml upgrades. It notes what it has read at each start.
reset_app() {
    for folder in /etc/app $journal; do
        if mountpoint -q "$folder"; then umount "$folder"; fi
    done
    rm -rf /etc/app /usr/local/app /etc/systemd/system/*/app.service $journal $state
    mkdir -p /etc/app /usr/local/app/obsolete/inner
    if [ "${1-}" = on_tmpfs ]; then mount -t tmpfs -o size=1m,mode=755 tmpfs /etc/app; fi
    echo 'old config' >/etc/app/app.conf
    echo 'old release' >/usr/local/app/release-1
    touch /usr/local/app/obsolete/one /usr/local/app/obsolete/inner/two
    ln -s release-1 /usr/local/app/current
    cat >/etc/systemd/system/app.service <<'UNIT'
[Unit]
StartLimitIntervalSec=0
[Service]
Environment=UNIT=old
ExecStartPre=/bin/sh -c '{ echo $UNIT unit; head -qn1 /etc/app/app.conf /usr/local/app/current; } >/run/app.read'
ExecStart=/bin/sleep infinity
[Install]
WantedBy=multi-user.target
UNIT
    systemctl daemon-reload
    systemctl restart app
}

# Puts the journal on a disk of this many pages.
small_journal() {
    mkdir $journal
    mount -t tmpfs -o "nr_blocks=$1,mode=700" tmpfs $journal
}

"$@"
