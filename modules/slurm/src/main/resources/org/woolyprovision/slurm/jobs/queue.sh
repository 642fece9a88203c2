#!/bin/sh
# Prints the pending jobs and what the controller could give them, as lines of a tag and fields with tabs between.
# Usage: SCONTROL SQUEUE SINFO
scontrol=$1 squeue=$2 sinfo=$3
export LC_ALL=C
unset SQUEUE_ACCOUNT SQUEUE_ARRAY SQUEUE_LICENSES SQUEUE_NAMES SQUEUE_PARTITION SQUEUE_QOS SQUEUE_USERS SINFO_PARTITION

# A job's name and comment are not asked for, but a GRES type is a user's text too, and may hold line breaks.
# So Slurm ends each field with a word that no job can know.
mark=x$(od -An -N8 -tx1 /dev/urandom | tr -d ' \n')

tagged() { # TAG TEXT
    printf '%s\n' "$2" | tr '\n\t\r' '   ' | sed "s/${mark}end */\n/g; s/$mark/\t/g" | sed -n "/\t/s/^/$1\t/p"
}

format=
for field in JobID JobArrayID UserName Partition MaxNodes NumTasks MinCpus MinMemory tres-alloc tres-per-node \
    tres-per-socket tres-per-task tres-per-job Feature; do
    format=$format$field:$mark,
done
jobs=$("$squeue" --all --local --noheader --states=PENDING --Format="${format}ReqNodes:${mark}end") || exit 1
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
