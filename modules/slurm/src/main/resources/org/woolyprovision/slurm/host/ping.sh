#!/bin/sh
# Prints this host's name, and which controllers answer. Usage: SCONTROL ONLY_IF_MUNGE_FAILS
echo "host $(uname -n)"
if [ "$2" = true ] && { ! command -v munge || munge --no-input || grep -qi '^AuthType=auth/slurm' "$SLURM_CONF"; } >/dev/null 2>&1; then
    echo "not asked"
    exit
fi
exec "$1" ping
