[#ftl]
#!/bin/sh
# Slurm's TaskProlog for WoolyAI. Written by wooly-provision; change its variables, not this file.
#
# Runs as the job's user, for the batch script and for every srun task. Slurm acts on the lines that begin with
# export, unset or print, and drops all others. A job that did not set USE_WOOLY=1 gets nothing from here.

site_prolog=[=quote(wooly_chained_prolog)]
scontrol=[=quote(wooly_prolog_bin_dir + "/scontrol")]
pool=[=quote(wooly_gres_name)]
libraries=[=quote(wooly_client_dir)]
preload=[=quote(wooly_client_dir + "/" + wooly_client_preload)]
client_config=[=quote(wooly_client_config)]

# The site's prolog may itself call this file.
[ -z "${WOOLY_PROLOG_RUNNING:-}" ] || exit 0
export WOOLY_PROLOG_RUNNING=yes

refuse() {
    printf 'print wooly: %s\n' "$@"
    exit 1
}

# Slurm would fail the task too. The shell's own complaint would be dropped.
[ -z "$site_prolog" ] || [ -x "$site_prolog" ] ||
    refuse "the site's task prolog $site_prolog cannot be run on ${SLURMD_NODENAME:-this node}. Tell your administrator."

case ${USE_WOOLY:-0} in
1) ;;
*)
    [ "${USE_WOOLY:-0}" = 0 ] || echo "print wooly: USE_WOOLY is not 1, so this job runs without WoolyAI."
    [ -z "$site_prolog" ] || exec "$site_prolog"
    exit 0
    ;;
esac

their_preload=${LD_PRELOAD:-}
if [ -n "$site_prolog" ]; then
    site_output=$("$site_prolog" 2>&1)
    site_status=$?
    printf '%s\n' "$site_output"
    [ "$site_status" -eq 0 ] || exit "$site_status"
    while read -r verb setting; do
        case "$verb $setting" in
        "export LD_PRELOAD="*) their_preload=${setting#*=} ;;
        "unset LD_PRELOAD") their_preload= ;;
        esac
    done <<END
$site_output
END
fi

# The job's environment must not steer the commands below.
unset LD_PRELOAD SLURM_CLUSTERS SLURM_JSON SLURM_YAML SCONTROL_FEDERATION SCONTROL_SIBLING SCONTROL_JSON SCONTROL_YAML
PATH=/usr/bin:/bin
LC_ALL=C
export PATH LC_ALL
set -f

node=${SLURMD_NODENAME:-}

describe_job() {
    for pause in 1 3 0; do
        timeout 30 "$scontrol" -d show job "${SLURM_JOB_ID:-}" 2>/dev/null && return
        sleep "$pause"
    done
    return 1
}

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

job=$(describe_job) ||
    refuse "Slurm's controller did not say how much $pool this job has, so it cannot start." \
        "Submit it again; if this repeats, tell your administrator."

# A job's name or comment can imitate a line of the allocation. The smallest share counts, so that gains nothing.
reserved=
while read -r nodes count; do
    if [ -n "$nodes" ] && names_this_node "$nodes" && { [ -z "$reserved" ] || [ "$count" -lt "$reserved" ]; }; then
        reserved=$count
    fi
done <<END
$(printf '%s\n' "$job" | shares)
END

[ "${reserved:-0}" -gt 0 ] ||
    refuse "this job sets USE_WOOLY=1 but has no $pool on $node." \
        "Ask for GPU memory in MiB, as in --gres=$pool:40000, or leave USE_WOOLY out."
if [ ! -r "$preload" ] || [ ! -r "$client_config" ]; then
    refuse "WoolyAI's client is not installed on $node. Tell your administrator."
fi

case $their_preload in
*"
"*) refuse "LD_PRELOAD holds a line break. Separate its entries with colons." ;;
esac
preloads=$preload
IFS=': '
for library in $their_preload; do
    [ -z "$library" ] || [ "$library" = "$preload" ] || preloads=$preloads:$library
done

case ${WOOLYAI_DEBUG:-} in
"" | [0-9]) ;;
*)
    echo "print wooly: WOOLYAI_DEBUG is ignored; set it to 1 for debug output."
    echo "unset WOOLYAI_DEBUG"
    ;;
esac

printf 'export %s\n' \
    "WOOLYAI_RESERVED_VRAM_MIB=$reserved" \
    "WOOLYAI_CLIENT_CONFIG=$client_config" \
    "LIB_WOOLY_PATH=$libraries" \
    "LD_PRELOAD=$preloads"
