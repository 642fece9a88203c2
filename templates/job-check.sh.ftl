[#ftl]
#!/bin/sh
# WoolyAI's part of Slurm's Prolog and Epilog on this node. Written by wooly-provision; change its variables, not this file.
# Usage: Prolog | Epilog

scontrol=[=quote(wooly_slurm.bin_dir + "/scontrol")]
pool=[=quote(wooly_gres_name)]
watch=[=quote(wooly_watch_script)]
checks=[=wooly_on.job_check?then("yes", "no")]
logs=[=wooly_on.job_log?then("yes", "no")]
node=$SLURMD_NODENAME
note=/run/woolyai-job-$SLURM_JOB_ID
export PATH=/usr/bin:/bin LC_ALL=C
set -f

[=wooly_job_share]

log() {
    logger -t woolyai-jobs "job=$SLURM_JOB_ID user=$SLURM_JOB_USER node=$node $1"
}

# By now the controller has forgotten each node's share, so the Prolog has noted it.
if [ "$1" = Epilog ]; then
    read -r mib began <"$note" || exit 0
    rm -f "$note"
    log "vram_mib=$mib seconds=$(($(date +%s) - began))"
    exit
fi

down=no
[ "$checks" = no ] || sh "$watch" up || down=yes
[ "$down" = yes ] || [ "$logs" = yes ] || exit 0

# Slurm tells a Prolog nothing of a job's GRES. A job that only holds the pool, as by --exclusive, is not Wooly's.
job=$(timeout 8 "$scontrol" -d show job "$SLURM_JOB_ID") || exit 0
printf '%s\n' "$job" | grep -Eq "TresPer[A-Za-z]*=[^ ]*gres[:/]$pool([:=, ]|\$)" || exit 0
mib=$(share_here "$job")
[ "$mib" -gt 0 ] || exit 0
[ "$logs" = no ] || echo "$mib $(date +%s)" >"$note"
[ "$down" = yes ] || exit 0

# A plain id may stand for a whole array, and a part of a heterogeneous job cannot go back alone.
id=${SLURM_HET_JOB_ID:-$SLURM_JOB_ID}
[ -z "${SLURM_ARRAY_TASK_ID:-}" ] || id=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
sh "$watch" close
if "$scontrol" requeue "$id"; then outcome=requeued; else outcome="cannot be requeued"; fi
log "found the server down: $outcome"
