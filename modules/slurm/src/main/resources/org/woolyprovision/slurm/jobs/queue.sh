#!/bin/sh
# Prints the pending jobs and what the controller could give them, as lines of a tag and fields with tabs between.
# Usage: SCONTROL SQUEUE SINFO
# shellcheck disable=SC2154 # tagged.sh comes first
scontrol=$1 squeue=$2 sinfo=$3

format=$(fields JobID JobArrayID UserName Partition MaxNodes NumTasks MinCpus MinMemory tres-alloc tres-per-node \
    tres-per-socket tres-per-task tres-per-job Feature ReqNodes)
jobs=$("$squeue" --all --local --noheader --states=PENDING --Format="$format") || exit 1
[ -n "$jobs" ] || exit 0

config=$("$scontrol" show config) || exit 1
printf '%s\n' "$config" | sed -n 's/^\(GresTypes\|DefMemPerCPU\) *= \(.*\)/config\t\1\t\2/p'
partitions=$("$scontrol" --all --oneliner show partitions) || exit 1
printf '%s\n' "$partitions" | sed -n 's/^PartitionName=\([^ ]*\) .* DefMemPerCPU=\([0-9]*\).*/memory\t\1\t\2/p'
nodes=$("$sinfo" --all --local --exact --noheader --format="%R$mark%N$mark%c$mark%m$mark%f$mark%G${mark}end") || exit 1
tagged nodes "$nodes"
# 22.05 has no long name for this field.
excluded=$("$squeue" --all --local --noheader --states=PENDING --format="%A$mark%x${mark}end") || exit 1
tagged excluded "$excluded" | sed '/\t$/d'
tagged job "$jobs"
