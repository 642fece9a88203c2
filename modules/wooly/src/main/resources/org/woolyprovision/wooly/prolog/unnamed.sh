#!/bin/sh
# Waits until neither this host's slurm.conf nor its slurmd names one of the scripts. Usage: SCONTROL slurmd|"" SCRIPT...
# SLURM_FILES has a line for slurm.conf and for each file that it includes.
scontrol=$1 daemon=$2
shift 2
deadline=$(($(date +%s) + 30))

settings() {
    [ -n "$SLURM_FILES" ] || "$scontrol" show config
    printf '%s\n' "$SLURM_FILES" | while IFS= read -r file; do
        [ ! -f "$file" ] || { sed 's/#.*//' "$file" && echo; }
    done
}

obstacle() {
    for script; do
        if settings | tr -d '"\r' | tr -s '= \t' '\n' | grep -qxF -- "$script"; then
            echo "Slurm still names $script"
            return
        fi
    done
    [ -n "$daemon" ] && [ -n "${SLURM_CONF:-}" ] || return
    # scontrol looks for slurmd under this host's name, which not every site uses, so silence proves nothing.
    started=$(SLURM_TIME_FORMAT=%s timeout 10 "$scontrol" show slurmd 2>/dev/null | sed -n 's/^Boot time *= *\([0-9]*\)$/\1/p')
    [ -z "$started" ] || [ "$started" -ge "$(stat -L -c %Z -- "$SLURM_CONF")" ] || echo "slurmd has not read $SLURM_CONF"
}

until found=$(obstacle "$@"); [ -z "$found" ]; do
    [ "$(date +%s)" -lt "$deadline" ] || { echo "$found" && exit 1; }
    sleep 0.5
done
