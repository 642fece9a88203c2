#!/bin/sh
# Submits the sanity job from this node as an ordinary user, waits for it, and prints a header line and its output.
# Arguments: Slurm's bin folder, the user ("" for the one who logged in), the seconds that the job may wait in the
# queue, those that it may run, the script's argument, the node, then sbatch's options.
# JOB_SCRIPT and JOB_PROGRAM hold the job.
slurm=$1 user=${2:-${SUDO_USER:-}} patience=$3 run_limit=$4 argument=$5 node=$6
[ -n "$2" ] || [ "${user:-root}" != root ] || user=nobody
shift 6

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

clean_up() {
    [ -z "${job:-}" ] || [ -n "${ended:-}" ] || "$slurm/scancel" "$job"
    [ -z "${folder:-}" ] || rm -rf "$folder"
}

if ! uid=$(id -u -- "$user" 2>/dev/null) || ! gid=$(id -g -- "$user"); then finish no_user ""; fi
[ "$uid" != 0 ] || finish root ""

trap clean_up EXIT
trap 'exit 1' HUP INT TERM PIPE
# Not in /tmp, which some sites make private to each job.
folder=$(mktemp -d /run/wooly-sanity.XXXXXX) || exit 1
printf '%s' "$JOB_SCRIPT" >"$folder/job.sh" && printf '%s' "$JOB_PROGRAM" >"$folder/sanity-sums.py" || exit 1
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

# USE_WOOLY is passed by way of the environment: --export=ALL,USE_WOOLY=1 would also run the user's login scripts.
if ! said=$(as_user USE_WOOLY=1 "$slurm/sbatch" --parsable --export=ALL --chdir="$folder" --output="$folder/output" \
    --nodelist="$node" ${reservation:+"--reservation=$reservation"} "$@" job.sh "$argument" 2>&1); then
    finish refused "$(printf '%s' "$said" | tr '\n\t' '  ')"
fi
job=$(printf '%s\n' "$said" | sed -n 's/^\([0-9][0-9]*\)\(;.*\)\{0,1\}$/\1/p' | tail -n 1)
[ -n "$job" ] || finish refused "$(printf '%s' "$said" | tr '\n\t' '  ')"

deadline=$(($(date +%s) + patience)) started='' polls=0 status="PENDING the controller did not answer"
while :; do
    if said=$("$slurm/squeue" --noheader --states=all --jobs="$job" --format='%T %r' 2>&1); then
        status=${said:-GONE}
    else
        case $said in *"Invalid job id"*) status=GONE ;; esac
    fi
    case $status in
    PENDING* | CONFIGURING* | REQUEUE*)
        [ "$(date +%s)" -lt "$deadline" ] || finish queued "${status#* }"
        ;;
    RUNNING* | COMPLETING* | SUSPENDED*)
        [ -n "$started" ] || started=yes deadline=$(($(date +%s) + run_limit))
        [ "$(date +%s)" -lt "$deadline" ] || finish ended "TIMEOUT"
        ;;
    *)
        ended=yes
        finish ended "${status%% *}"
        ;;
    esac
    # Every Wooly node polls at once, so a job that takes long is asked about less often.
    polls=$((polls + 1))
    if [ "$polls" -lt 8 ]; then sleep 0.5; else sleep 2; fi
done
