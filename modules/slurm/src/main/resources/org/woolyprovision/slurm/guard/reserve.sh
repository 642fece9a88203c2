#!/bin/sh
# Keeps the reservations that are named PREFIX-1, PREFIX-2 and so on.
# Usage: SCONTROL list                          prints "NAME END NODES" for all of ours
#        SCONTROL add PREFIX HOSTLIST MINUTES
#        SCONTROL remove PREFIX HOSTLIST
scontrol=$1 action=$2 prefix=${3:-wooly-[a-z]*} hostlist=${4:-} minutes=${5:-0}
export LC_ALL=C
set -f

all=$(SLURM_TIME_FORMAT=%s "$scontrol" --oneliner show reservation) || exit 1
now=$(date +%s)
# One that has run out stays on the list for a while.
ours=$(printf '%s\n' "$all" |
    sed -n "s/^ReservationName=\($prefix-[0-9]*\) StartTime=[0-9]* EndTime=\([0-9]*\) Duration=[^ ]* Nodes=\([^ (]\{1,\}\) .*/\1 \2 \3/p" |
    awk -v now="$now" '$2 > now')
if [ "$action" = list ]; then
    printf '%s\n' "$ours"
    exit
fi

without() { # NAMES OTHERS, each one to a line
    printf '%s\n' "$2" '' "$1" | awk '$0 == "" { past = 1; next } !past { other[$0]; next } !($0 in other)'
}

joined() {
    printf '%s\n' "$1" | paste -s -d , -
}

# Slurm refuses while a job in it is still being cleaned up.
delete() {
    tries=0
    until said=$("$scontrol" delete "ReservationName=$1" 2>&1); do
        tries=$((tries + 1))
        [ "$tries" -lt 30 ] || { printf '%s\n' "$said" >&2 && return 1; }
        sleep 0.5
    done
}

named=$("$scontrol" show hostnames "$hostlist") || exit 1
missing=$named
# shellcheck disable=SC2086 # Three words for each.
set -- $ours
while [ $# -ge 3 ]; do
    name=$1 end=$2
    held=$("$scontrol" show hostnames "$3") || exit 1
    shift 3
    others=$(without "$held" "$named")
    [ "$others" != "$held" ] || continue
    if [ "$action" = add ]; then
        missing=$(without "$missing" "$held")
        [ "$end" -ge $((now + minutes * 60 - 60)) ] ||
            "$scontrol" update "ReservationName=$name" "EndTime=now+${minutes}minutes" || exit 1
    elif [ -n "$others" ]; then
        "$scontrol" update "ReservationName=$name" "Nodes=$(joined "$others")" || exit 1
    else
        delete "$name" || exit 1
    fi
done
[ "$action" = add ] && [ -n "$missing" ] || exit 0

last=$(printf '%s\n' "$all" | sed -n "s/^ReservationName=$prefix-\([1-9][0-9]\{0,8\}\) .*/\1/p" | sort -n | tail -n 1)
# Another run may take a number first.
for step in 1 2 3 4 5; do
    said=$("$scontrol" create reservation "ReservationName=$prefix-$((${last:-0} + step))" "Nodes=$(joined "$missing")" \
        Users=root StartTime=now "Duration=$minutes" Flags=MAINT,IGNORE_JOBS 2>&1) && exit 0
    case $said in *Duplicate*) ;; *) break ;; esac
done
printf '%s\n' "$said" >&2
exit 1
