#!/bin/sh
# Submits sanity jobs from this node as an ordinary user, one after the other until one does not complete. Prints a
# header line on the last, and the output of all.
# Arguments: Slurm's bin folder, the user ("" for the one who logged in), the seconds that a job may wait in the
# queue, those that it may run, the node, then sbatch's options.
# JOB_SCRIPT and JOB_PROGRAM hold the job, and JOB_VARIABLE may hold one for its environment. Each line of JOBS has the
# script's argument and then more options, which may make it an array.
slurm=$1 user=${2:-${SUDO_USER:-}} patience=$3 run_limit=$4 node=$5
[ -n "$2" ] || [ "${user:-root}" != root ] || user=nobody
shift 5
set -f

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
    [ -z "${job:-}" ] || [ -n "${ended:-}" ] || "$slurm/scancel" --quiet "$job"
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
    argument=$1 job='' ended=''
    shift
    # The variable goes by way of the environment: --export=ALL,NAME=1 would also run the user's login scripts.
    said=$(as_user ${JOB_VARIABLE:+"$JOB_VARIABLE"} "$slurm/sbatch" --parsable --export=ALL --chdir="$folder" \
        --output="$folder/output" --open-mode=append --nodelist="$node" ${reservation:+"--reservation=$reservation"} \
        "$@" job.sh "$argument" 2>&1) &&
        job=$(printf '%s\n' "$said" | sed -n 's/^\([0-9][0-9]*\)\(;.*\)\{0,1\}$/\1/p' | tail -n 1)
    [ -n "$job" ] || finish refused "$(printf '%s' "$said" | tr '\n\t' '  ')"
}

# Of an array's tasks, one that went wrong counts first, then one that waits, then one that runs.
worst() {
    waits='^(PENDING|CONFIGURING|REQUEUE)' runs='^(RUNNING|COMPLETING|SUSPENDED)'
    {
        printf '%s\n' "$1" | grep -Ev "$waits|$runs|^COMPLETED" || printf '%s\n' "$1" | grep -E "$waits" ||
            printf '%s\n' "$1" | grep -E "$runs" || echo COMPLETED
    } | head -n 1
}

# Whether one task waits for what another holds, on a node that runs nothing else.
blocks_itself() {
    [ "$status" = "PENDING Resources" ] && [ "$("$slurm/squeue" --all --noheader --nodelist="$node" \
        --states=RUNNING,COMPLETING,SUSPENDED --format=%F | sort -u)" = "$job" ]
}

await() {
    deadline=$(($(date +%s) + patience)) started='' blocked='' polls=0 status="PENDING the controller did not answer"
    while :; do
        if said=$("$slurm/squeue" --noheader --states=all --jobs="$job" --format='%T %r' 2>&1); then
            status=$(worst "${said:-GONE}")
        else
            case $said in *"Invalid job id"*) status=GONE ;; esac
        fi
        case $status in
        PENDING* | CONFIGURING* | REQUEUE*)
            # The tasks that ran have shown all there is to show.
            [ ! -e enough ] || finish ended COMPLETED
            if [ "$(date +%s)" -ge "$deadline" ]; then
                blocks_itself || finish queued "${status#* }"
                # Asked twice, since someone else's job may have ended just now.
                [ -z "$blocked" ] || finish serial ""
                blocked=yes
                sleep 3
            fi
            ;;
        RUNNING* | COMPLETING* | SUSPENDED*)
            [ -n "$started" ] || started=yes deadline=$(($(date +%s) + run_limit))
            [ "$(date +%s)" -lt "$deadline" ] || finish ended "TIMEOUT"
            ;;
        COMPLETED | GONE)
            ended=yes
            return
            ;;
        *) finish ended "${status%% *}" ;;
        esac
        # Every node polls at once, so a job that takes long is asked about less often.
        polls=$((polls + 1))
        if [ "$polls" -lt 8 ]; then sleep 0.5; else sleep 2; fi
    done
}

while read -r argument options <&3; do
    # shellcheck disable=SC2086 # the options are words
    submit "$argument" "$@" $options
    await
done 3<<END
$JOBS
END
finish ended "$status"
