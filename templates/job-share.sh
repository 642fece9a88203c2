# shellcheck shell=sh disable=SC2154 # the script that holds this sets $scontrol, $pool and $node

# Prints "nodes count" for each line of the allocation. Only these lines give a node's own share: TresPerNode repeats
# the request as it was typed, and AllocTRES is the total over all nodes. Every record counts, since a job's
# name can imitate the start of another: an array's tasks ask for the same, and the parts of a heterogeneous job share
# no node.
shares() {
    awk -v pool="$pool" '
        BEGIN { factor[""] = 1; factor["K"] = 1024; factor["M"] = 1048576; factor["G"] = 1073741824 }
        /^ +Nodes=[^ ]+ CPU_IDs=[^ ]* Mem=[0-9]+ GRES=/ {
            count = 0
            entries = split(substr($4, 6), entry, ",")
            for (i = 1; i <= entries; i++) {
                if (index(entry[i], pool "(") != 1 && index(entry[i], pool ":") != 1) continue
                sub(/\(IDX:.*/, "", entry[i])
                sub(/\)$/, "", entry[i])
                sub(/.*:/, "", entry[i])
                if (entry[i] !~ /^[0-9]+[KMG]?$/) continue
                unit = entry[i]
                sub(/^[0-9]+/, "", unit)
                count += substr(entry[i], 1, length(entry[i]) - length(unit)) * factor[unit]
            }
            printf "%s %.0f\n", substr($1, 7), count
        }'
}

names_this_node() {
    case $1 in
    "$node") return 0 ;;
    *[,\[]*) "$scontrol" show hostnames "$1" 2>/dev/null </dev/null | grep -qxF -- "$node" ;;
    *) return 1 ;;
    esac
}

# Prints the job's MiB on this node. A job's name or comment can imitate a line of the allocation. The smallest share
# counts, so that gains nothing.
share_here() { # WHAT_SCONTROL_SAID
    printf '%s\n' "$1" | shares | {
        least=
        while read -r nodes count; do
            if names_this_node "$nodes" && { [ -z "$least" ] || [ "$count" -lt "$least" ]; }; then
                least=$count
            fi
        done
        echo "${least:-0}"
    }
}
