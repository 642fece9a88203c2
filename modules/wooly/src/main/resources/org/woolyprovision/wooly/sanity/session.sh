# shellcheck shell=sh disable=SC2034 # the script that follows uses the variables
# Comes before the scripts that submit jobs from this node as an ordinary user. Whatever ends them, it cancels those jobs.
# Arguments: Slurm's bin folder, the user ("" for the one who logged in), the seconds that a job may wait in the
# queue, those that it may run, the node, then sbatch's options.
# JOB_SCRIPT and JOB_PROGRAM hold the job, and JOB_VARIABLE may hold one for its environment.
slurm=$1 user=${2:-${SUDO_USER:-}} patience=$3 run_limit=$4 node=$5
[ -n "$2" ] || [ "${user:-root}" != root ] || user=nobody
shift 5
set -f
unfinished=

# Nothing signals this script when the connection goes, so it watches the processes that it descends from.
ancestors='' pid=$$
while pid=$(sed -n 's/^PPid:[[:space:]]*//p' "/proc/$pid/status" 2>/dev/null) && [ "${pid:-0}" -gt 1 ]; do
    ancestors="$ancestors $pid"
    # sshd's own may be restarted; the process for this connection is far enough.
    ! grep -Eqx 'sshd(-session)?' "/proc/$pid/comm" || break
done

pause() { # SECONDS
    for pid in $ancestors; do
        grep -sq '^State:[[:space:]]*[^Z[:space:]]' "/proc/$pid/status" || exit 1
    done
    sleep "$1"
}

finish() {
    printf '%s\t%s\t%s\t%s\n' "$1" "$user" "${job:-}" "$2"
    # Read as the user, who owns the folder and could have put a link there.
    [ -z "${folder:-}" ] || as_user tail -c 20000 "$folder/output" 2>/dev/null
    exit 0
}

as_user() {
    setpriv --reuid="$uid" --regid="$gid" --init-groups \
        env -i HOME="$folder" USER="$user" LOGNAME="$user" PATH="/usr/local/bin:/usr/bin:/bin:$slurm" \
        ${SLURM_CONF:+"SLURM_CONF=$SLURM_CONF"} "$@"
}

# shellcheck disable=SC2317 # the trap calls it
clean_up() {
    trap '' HUP INT TERM PIPE
    # shellcheck disable=SC2086 # the ids are words
    [ -z "$unfinished" ] || "$slurm/scancel" --quiet $unfinished
    [ -z "${folder:-}" ] || rm -rf "$folder"
}

if ! uid=$(id -u -- "$user" 2>/dev/null) || ! gid=$(id -g -- "$user"); then finish no_user ""; fi
[ "$uid" != 0 ] || finish root ""

# Not even a reservation lets a job onto such a node.
closed=$("$slurm/scontrol" show node "$node" | sed -n 's/^   State=\([^ ]*\).*/\1/p' | head -n 1)
case $closed in *DRAIN* | DOWN*) finish closed "$closed" ;; esac

trap clean_up EXIT
trap 'exit 1' HUP INT TERM PIPE
# Not in /tmp, which some sites make private to each job.
folder=$(mktemp -d /run/wooly-sanity.XXXXXX) || exit 1
printf '%s' "$JOB_SCRIPT" >"$folder/job.sh" && printf '%s' "${JOB_PROGRAM:-}" >"$folder/sanity-sums.py" || exit 1
# From here on the user can put links in it, so only as_user opens what is there.
chown -R "$uid:$gid" "$folder" && cd "$folder" || exit 1

# A node that we hold runs only the jobs of its reservation. Of several that it is in, any will do.
reservation=$("$slurm/scontrol" --oneliner show reservation |
    sed -n 's/^ReservationName=\(wooly-[a-z]*-[0-9]*\) .* Nodes=\([^ (]\{1,\}\) .* State=ACTIVE .*/\1 \2/p' |
    while read -r name nodes; do
        "$slurm/scontrol" show hostnames "$nodes" | grep -qxF -- "$node" && echo "$name" && break
    done)
if [ -n "$reservation" ] && ! said=$("$slurm/scontrol" update "ReservationName=$reservation" "Users+=$user" 2>&1); then
    finish refused "$(printf '%s' "$said" | tr '\n\t' '  ')"
fi

submit() { # ARGUMENT OPTION...
    argument=$1 job=''
    shift
    # The variable goes by way of the environment: --export=ALL,NAME=1 would also run the user's login scripts.
    said=$(as_user ${JOB_VARIABLE:+"$JOB_VARIABLE"} "$slurm/sbatch" --parsable --export=ALL --chdir="$folder" \
        --output="$folder/output" --open-mode=append --nodelist="$node" ${reservation:+"--reservation=$reservation"} \
        "$@" job.sh "$argument" 2>&1) &&
        job=$(printf '%s\n' "$said" | sed -n 's/^\([0-9][0-9]*\)\(;.*\)\{0,1\}$/\1/p' | tail -n 1)
    [ -n "$job" ] || finish refused "$(printf '%s' "$said" | tr '\n\t' '  ')"
    unfinished="$unfinished $job"
}
