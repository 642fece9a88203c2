#!/bin/sh
# An inventory of the nodes that Slurm has now, for wooly-provision and for Ansible. Each is in slurm_compute, and in
# partition_NAME, feature_NAME and gres_NAME for each that it has. A node that Slurm has powered off is left out.
PATH=$PATH:/opt/slurm/bin
[ "$1" != --host ] || { echo '{}' && exit; }

# A silent controller must not pass for a cluster with no nodes.
nodes=$(env -i PATH="$PATH" ${SLURM_CONF:+"SLURM_CONF=$SLURM_CONF"} sinfo --all --noheader --Node --format='%N|%o|%T|%R|%f|%G') || exit

printf '%s\n' "$nodes" | awk -F '|' '
    function add(group) {
        gsub(/[^A-Za-z0-9_]/, "_", group)
        if (!((group, $1) in member)) hosts[group] = hosts[group] (hosts[group] == "" ? "" : ", ") "\"" $1 "\""
        member[group, $1] = 1
    }
    function add_each(kind, list,    count, items, i) {
        gsub(/\([^)]*\)/, "", list)
        count = split(list, items, ",")
        for (i = 1; i <= count; i++) {
            sub(/:.*/, "", items[i])
            add(kind "_" items[i])
        }
    }
    NF == 6 && $3 !~ /[~#%]$|^future|^power/ {
        if (!(("slurm_compute", $1) in member)) {
            addresses = addresses (addresses == "" ? "" : ", ") "\"" $1 "\": {\"ansible_host\": \"" $2 "\"}"
        }
        add("slurm_compute")
        add_each("partition", $4)
        add_each("feature", $5)
        add_each("gres", $6)
    }
    END {
        printf "{"
        for (group in hosts) printf "\"%s\": [%s], ", group, hosts[group]
        printf "\"_meta\": {\"hostvars\": {%s}}}\n", addresses
    }'
