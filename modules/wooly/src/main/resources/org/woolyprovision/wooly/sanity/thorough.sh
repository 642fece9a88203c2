#!/bin/sh
# Fills what is free of this node's pool with two jobs, and watches what Slurm does with others. Prints as submit.sh does.
# POOL names the GRES, POOL_MIB and FREE_MIB are its size and what is free, FEATURE is the prefix of the GPU-count features, GPUS the number of
# cards, and HIGHER lists the counts that the node must not answer to.
# shellcheck disable=SC2154,SC2034 # session.sh comes first

note() {
    # shellcheck disable=SC2016 # the user's shell expands it
    as_user sh -c 'printf "%s\n" "$1" >>output' sh "$1"
}

wrong() {
    finish wrong "$1"
}

status_of() { # JOB
    "$slurm/squeue" --noheader --states=all --jobs="$1" --format='%T %r' 2>/dev/null
}

is_alone() {
    ! "$slurm/squeue" --all --noheader --nodelist="$node" --states=RUNNING,COMPLETING,SUSPENDED --format=%j | grep -qvx wooly-sanity
}

# await JOB NAME FAULT: until the job has done its work, and said so with a file of that name.
await() {
    job=$1 deadline=$(($(date +%s) + patience)) started=''
    until [ -e "$2.done" ]; do
        status=$(status_of "$job")
        case $status in
        RUNNING* | COMPLETING* | SUSPENDED*)
            [ -n "$started" ] || started=yes deadline=$(($(date +%s) + run_limit))
            [ "$(date +%s)" -lt "$deadline" ] || finish ended TIMEOUT
            ;;
        PENDING* | CONFIGURING* | REQUEUE* | "")
            if [ "$(date +%s)" -ge "$deadline" ]; then
                [ "$2" = first ] || [ "$status" != "PENDING Resources" ] || ! is_alone ||
                    wrong "$3 Check the partition's OverSubscribe and MaxCPUsPerNode, and SelectTypeParameters."
                finish queued "${status#* }"
            fi
            ;;
        *) [ -e "$2.done" ] || finish ended "${status%% *}" ;;
        esac
        pause 0.3
    done
}

admits() { # OPTION...: whether Slurm would run a job with the feature for $count here
    as_user "$slurm/sbatch" --test-only --nodelist="$node" ${reservation:+"--reservation=$reservation"} "$@" \
        --gres="$POOL:1" --constraint="$FEATURE$count" --wrap=true >/dev/null 2>&1
}

printf '%s' "$JOB_SUMS" | as_user sh -c 'cat >sums.sh' || exit 1
for count in $(seq "$GPUS"); do
    admits "$@" || wrong "the node has $GPUS GPUs, and Slurm does not take a job with --constraint=$FEATURE$count for it. Run apply."
done
for count in $HIGHER; do
    ! admits "$@" || wrong "the node has $GPUS GPUs, and Slurm takes a job with --constraint=$FEATURE$count for it. Run apply."
done

half=$((FREE_MIB / 2))
submit "first:$half" "$@" --gres="$POOL:$half" --constraint="$FEATURE$GPUS"
first=$job
await "$first" first ""
note "sanity passed: the GPU-count constraint"
submit "second:$half" "$@" --gres="$POOL:$half"
second=$job
await "$second" second "two jobs of $half MiB each fit the pool, and Slurm runs them one at a time."
case $(status_of "$first") in RUNNING*) ;; *) job=$first && finish ended "before the second had started" ;; esac
note "sanity passed: two pool jobs at once"

# It is as large as the next but for the pool, so the next cannot be waiting for a CPU or for RAM.
opt_in=$JOB_VARIABLE JOB_VARIABLE=
submit plain "$@"
await "$job" plain "a job without the pool does not start beside two pool jobs."
note "sanity passed: a job that did not opt in is untouched"
deadline=$(($(date +%s) + patience))
while status_of "$job" | grep -Eq '^(RUNNING|COMPLETING)' && [ "$(date +%s)" -lt "$deadline" ]; do
    pause 0.3
done

JOB_VARIABLE=$opt_in
submit "third:$half" "$@" --gres="$POOL:$half"
third=$job deadline=$(($(date +%s) + patience))
while status=$(status_of "$third") && [ "${status:-PENDING None}" = "PENDING None" ]; do
    [ "$(date +%s)" -lt "$deadline" ] || finish queued None
    pause 0.3
done
case $status in
"PENDING Resources" | "PENDING Priority" | "PENDING ReqNodeNotAvail"* | "PENDING Nodes required"*) ;;
PENDING*) finish queued "${status#* }" ;;
*)
    [ "$FREE_MIB" = "$POOL_MIB" ] || finish queued "other jobs have changed what is free of the pool"
    wrong "a third job of $half MiB started beside two that fill the pool. Check for no_consume in the node's Gres."
    ;;
esac
as_user touch first.release
await "$third" third "a pool job does not start when another has made room for it."
note "sanity passed: one too many waits its turn"
as_user touch second.release third.release
deadline=$(($(date +%s) + 30))
for job in $first $second $third; do
    while status_of "$job" | grep -Eq '^(RUNNING|COMPLETING)' && [ "$(date +%s)" -lt "$deadline" ]; do
        pause 0.3
    done
done
finish ended COMPLETED
