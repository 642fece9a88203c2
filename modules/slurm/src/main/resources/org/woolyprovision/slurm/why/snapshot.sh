#!/bin/sh
# Prints the nodes, partitions, reservations and jobs. Usage: BIN_DIR [JOB]
# shellcheck disable=SC2154 # tagged.sh comes first
scontrol=$1/scontrol squeue=$1/squeue

config=$("$scontrol" show config) || exit 1
printf '%s\n' "$config" | sed -n 's/^\(DefMemPer[A-Za-z]*\|GresTypes\|JobDefaults\|PluginDir\|Select[A-Za-z]*\) *= \(.*\)/config\t\1\t\2/p'
printf 'config\tNow\t%s\nconfig\tUser\t%s\n' "$(date +%FT%T)" "$(id -un)"
"$scontrol" --all --oneliner show partitions | sed 's/^/partition\t/'
"$scontrol" --oneliner show reservations | sed 's/^/reservation\t/'
nodes=$("$1/sinfo" --all --local --Node --noheader --Format="$(fields NodeList NodeAddr StateComplete CPUsState Memory \
    AllocMem Gres GresUsed Features Reason)") || exit 1
tagged node "$nodes"

format=$(fields JobArrayID UserName State Reason Partition NumNodes NumTasks MinCpus MinMemory mem-per-tres tres-alloc \
    tres-per-node tres-per-socket tres-per-task tres-per-job Feature ReqNodes OverSubscribe TimeLimit Reservation Dependency QOS \
    Account PriorityLong NodeList EndTime)
if [ -n "${2:-}" ]; then
    tagged asked "$("$squeue" --all --local --noheader --states=all --jobs="$2" --Format="$format" 2>/dev/null)"
    # 22.05 has no long name for this field.
    tagged excluded "$("$squeue" --all --local --noheader --jobs="$2" --format="%i$mark%x${mark}end" 2>/dev/null)"
fi
# The pending jobs come last, since there may be too many to read.
for states in RUNNING,COMPLETING,CONFIGURING,SUSPENDED PENDING; do
    jobs=$("$squeue" --all --local --noheader --states=$states --Format="$format") || exit 1
    tagged job "$jobs"
done
