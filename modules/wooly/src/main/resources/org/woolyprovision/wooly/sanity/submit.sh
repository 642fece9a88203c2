#!/bin/sh
# Submits sanity jobs one after the other until one does not complete. Prints a header line on the last, and the output of all.
# Each line of JOBS has the script's argument and then more options, which may make it an array.
# shellcheck disable=SC2154,SC2034 # session.sh comes first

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
                pause 3
            fi
            ;;
        RUNNING* | COMPLETING* | SUSPENDED*)
            [ -n "$started" ] || started=yes deadline=$(($(date +%s) + run_limit))
            [ "$(date +%s)" -lt "$deadline" ] || finish ended "TIMEOUT"
            ;;
        COMPLETED | GONE)
            unfinished=
            return
            ;;
        *) finish ended "${status%% *}" ;;
        esac
        # Every node polls at once, so a job that takes long is asked about less often.
        polls=$((polls + 1))
        if [ "$polls" -lt 8 ]; then pause 0.5; else pause 2; fi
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
