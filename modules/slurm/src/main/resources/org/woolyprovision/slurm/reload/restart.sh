#!/bin/sh
# Makes a daemon read its files, and waits until it is back.
# Usage: SCONTROL SECONDS slurmd|slurmctld UNIT
#        SCONTROL SECONDS standby UNIT NAME
#        SCONTROL SECONDS takeover UNIT BACKUP_NUMBER
#        SCONTROL SECONDS reconfigure
scontrol=$1
deadline=$(($(date +%s) + $2))
action=$3
unit=$4
detail=$5

fail() {
    echo "$1" >&2
    [ -z "$unit" ] || journalctl --quiet --no-pager --lines 15 --output cat --unit "$unit" >&2
    exit 1
}

answers() {
    if [ "$action" = slurmd ]; then
        timeout 10 "$scontrol" show slurmd 2>/dev/null | grep -q '^Slurmd PID'
    elif [ "$action" = standby ]; then
        timeout 40 "$scontrol" ping 2>/dev/null | grep -qF " at $detail is UP"
    elif [ "$action" = takeover ]; then
        # It would shut down a controller before it that has come back meanwhile.
        states=$(timeout 40 "$scontrol" ping 2>/dev/null | grep '^Slurmctld.* is ')
        printf '%s\n' "$states" | head -n "$detail" | grep -q ' is UP$' ||
            timeout 40 "$scontrol" takeover "$detail" >/dev/null 2>&1 && action=slurmctld
        return 1
    else
        # Unlike a ping, this is answered only by a controller that is in charge.
        timeout 20 "$scontrol" show config >/dev/null 2>&1
    fi
}

if [ "$action" = reconfigure ]; then
    "$scontrol" reconfigure || fail "slurmctld did not take the new configuration."
else
    systemctl reset-failed -- "$unit" 2>/dev/null
    systemctl restart -- "$unit" || fail "$unit did not start again."
fi

until answers; do
    [ -z "$unit" ] || systemctl --quiet is-active -- "$unit" || fail "$unit exited after its restart."
    if [ "$(date +%s)" -ge "$deadline" ]; then
        # scontrol looks for slurmd under this host's name, which not every site uses; its registration is the proof.
        [ "$action" != slurmd ] || exit 0
        fail "slurmctld did not answer within $2 seconds."
    fi
    sleep 0.2
done
