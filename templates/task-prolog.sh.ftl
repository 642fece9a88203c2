[#ftl]
#!/bin/sh
# Gives a job WoolyAI's variables. Written by wooly-provision; change its variables, not this file.
#
# Runs as the job's user, for the batch script and for every srun task: as Slurm's TaskProlog, or called by the module
# file or the SPANK plugin. Each acts on the lines that begin with export, unset or print, and drops all others. A job
# that did not set USE_WOOLY=1 gets nothing from here.

site_prolog=[=quote(wooly_chained)]
scontrol=[=quote(wooly_prolog_bin_dir + "/scontrol")]
pool=[=quote(wooly_gres_name)]
libraries=[=quote(wooly_client_dir)]
preload=[=quote(wooly_client_dir + "/" + wooly_client_preload)]
client_config=[=quote(wooly_client_config)]
routing_key=[=quote(wooly_routing_url_key)]
patience=[=wooly_job_wait]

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
if [ -z "${SLURM_JOB_ID:-}" ] || [ -z "$node" ]; then
    refuse "WoolyAI works only on a job's own node. Do this in the batch script, or in what srun starts."
fi
deadline=$(($(date +%s) + patience))

[=wooly_job_share]

# Each try may take what is left of the time, and the pauses grow.
describe_job() {
    pause=1
    while left=$((deadline - $(date +%s))) && [ "$left" -gt 0 ]; do
        timeout "$left" "$scontrol" -d show job "$SLURM_JOB_ID" 2>/dev/null && return
        [ $(($(date +%s) + pause)) -lt "$deadline" ] || break
        sleep "$pause"
        pause=$((pause < 8 ? pause * 2 : 8))
    done
    return 1
}

# Of a job's tasks on this node, one asks the controller and leaves a note for the others. Without a folder that is the
# user's alone, each asks for itself.
user=$(id -u)
notes=/tmp/woolyai-$user
mkdir -m 700 "$notes" 2>/dev/null
[ -n "$(find "$notes" -maxdepth 0 -type d -user "$user" -perm 700 2>/dev/null)" ] || notes=
note=$notes/job-$SLURM_JOB_ID.${SLURM_RESTART_COUNT:-0}.$node
reserved=
if [ -n "$notes" ] && { command exec 9>>"$note"; } 2>/dev/null; then
    flock -w "$patience" 9 2>/dev/null
    # Job ids start over when a cluster does.
    [ -z "$(find "$note" -mmin -10)" ] || read -r reserved <"$note"
fi
case $reserved in
"" | *[!0-9]*)
    job=$(describe_job) ||
        refuse "Slurm's controller did not say within $patience seconds how much $pool this job has, so it cannot start." \
            "Submit it again; if this repeats, tell your administrator."
    reserved=$(share_here "$job")
    [ -z "$notes" ] || { echo "$reserved" >"$note" && find "$notes" -name 'job-*' -mmin +60 -delete; } 2>/dev/null
    ;;
esac
exec 9>&-

[ "${reserved:-0}" -gt 0 ] ||
    refuse "this job sets USE_WOOLY=1 but has no $pool on $node." \
        "Ask for GPU memory in MiB, as in --gres=$pool:40000, or leave USE_WOOLY out."
if [ ! -r "$preload" ] || [ ! -r "$client_config" ]; then
    refuse "WoolyAI's client is not installed on $node. Tell your administrator."
fi

# A WoolyAI Controller places a client by the REQUIRED_VRAM in its config, so each size of job has a config of its own.
if grep -q "^$routing_key *=" "$client_config"; then
    folder=${notes:-$(mktemp -d)}
    own_config=$folder/client-$reserved.toml
    { { cat "$client_config" && echo "REQUIRED_VRAM = $reserved"; } >"$own_config.$$" && mv -f "$own_config.$$" "$own_config"; } ||
        refuse "this job's client config cannot be written in /tmp on $node. Tell your administrator."
    client_config=$own_config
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
[#if wooly_on.apptainer]

# These reach a container even with --cleanenv. Apptainer reads both prefixes, and complains if they differ.
binds=
IFS=',
'
for bind in ${APPTAINER_BIND:-${SINGULARITY_BIND:-}}; do
    [ "$bind" = "$libraries" ] || [ "$bind" = "$client_config" ] || binds=$binds$bind,
done
for prefix in APPTAINER SINGULARITY; do
    printf "export $prefix%s\n" \
        "_BIND=$binds$libraries,$client_config" \
        "ENV_WOOLYAI_RESERVED_VRAM_MIB=$reserved" \
        "ENV_WOOLYAI_CLIENT_CONFIG=$client_config" \
        "ENV_LIB_WOOLY_PATH=$libraries" \
        "ENV_LD_PRELOAD=$preload"
done
[/#if]
