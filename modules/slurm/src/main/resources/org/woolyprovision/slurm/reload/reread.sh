#!/bin/sh
# Waits until slurmd has started since the last change to a file, as it does on a reconfigure from 24.11 on.
# Usage: SCONTROL SECONDS FILE
deadline=$(($(date +%s) + $2))
changed=$(stat -L -c %Z -- "$3") || exit
while :; do
    started=$(SLURM_TIME_FORMAT=%s timeout 10 "$1" show slurmd 2>/dev/null | sed -n 's/^Boot time *= *\([0-9]*\)$/\1/p')
    [ "${started:-0}" -lt "$changed" ] || exit 0
    # scontrol looks for slurmd under this host's name, which not every site uses, so silence proves nothing.
    [ "$(date +%s)" -lt "$deadline" ] || exit "$((${started:-0} > 0))"
    sleep 0.2
done
