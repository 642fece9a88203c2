#!/bin/sh
# Describes the server as key=value lines. $1 names its unit and container, $2 the checksums noted at its start.
systemctl show --property=ActiveState,SubState,ActiveEnterTimestampMonotonic,NeedDaemonReload,UnitFileState \
    -- "$1.service" || exit

# systemd's own counter is no use: before version 254 it outlasts a restart by hand.
scheduled=5eb03494b6584870a536b337290809b3
started=39f53479d3a045ac8e11786248231fbf
journalctl --quiet --boot --since=-15min --output=export _PID=1 "UNIT=$1.service" \
    "MESSAGE_ID=$scheduled" "MESSAGE_ID=$started" 2>/dev/null |
    awk -v scheduled="MESSAGE_ID=$scheduled" -v started="MESSAGE_ID=$started" '
        $0 == scheduled { automatic = 1 }
        $0 == started { streak = automatic ? streak + 1 : 0; automatic = 0 }
        END { print "automatic_starts=" streak + 0 }'

read -r uptime _ </proc/uptime
echo "uptime=${uptime%.*}"
! systemctl --quiet is-active -- "$1.service" ||
    "$(runtime_of "$1")" container inspect --format 'image={{.Image}}' "$1" 2>/dev/null
[ ! -f "$2" ] || sed 's/^\([0-9a-f]*\)  \(.*\)/read \2=\1/' "$2"
