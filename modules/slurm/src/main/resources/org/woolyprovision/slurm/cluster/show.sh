#!/bin/sh
# Prints what the controller knows, each line under a tag that no comment or reason can forge.
# Usage: SCONTROL all
#        SCONTROL nodes HOSTLIST
scontrol=$1
export LC_ALL=C
fields='CPUAlloc|AvailableFeatures|Gres|GresUsed|RealMemory|State|BootTime|Reason|Comment|Extra'

tagged() { # TAG TEXT
    printf '%s\n' "$2" | grep -aE "^(NodeName|   ($fields))=" | sed "s/^/$1 /"
}

if [ "$2" = all ]; then
    config=$("$scontrol" show config) || exit 1
    printf '%s\n' "$config" | grep -aE '^(GresTypes|TaskProlog) ' | sed 's/^/config /'
    partitions=$("$scontrol" --all --oneliner show partitions) || exit 1
    printf '%s\n' "$partitions" | sed -n 's/^PartitionName=\([^ ]*\) .* State=\([A-Z]*\) .*/partition \1 \2/p'
    nodes=$("$scontrol" --all --details show nodes) || exit 1
else
    # A node that the controller does not know is an answer too.
    nodes=$("$scontrol" --all --details show nodes "$3") || printf '%s\n' "$nodes" | grep -aq '^Node .* not found' || exit 1
fi
tagged nodes "$nodes"

# A comment may hold line breaks, and so a whole record. Asked for alone, a node's true record comes first.
printf '%s\n' "$nodes" | sed -n 's/^NodeName=\([A-Za-z0-9_][A-Za-z0-9_.-]*\)\( .*\)\{0,1\}$/\1/p' | sort | uniq -d |
    while read -r name; do
        tagged "only:$name" "$("$scontrol" --all --details show nodes "$name")"
    done
