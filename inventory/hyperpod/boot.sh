#!/bin/sh
# Sets up the node that it runs on. Call it as root from a compute node's lifecycle script, before slurmd starts.
set -eu
cd "$(dirname "$0")"

inventory=$(mktemp -d)
trap 'rm -rf "$inventory"' EXIT
# The image has nvidia-smi on every kind of instance.
if nvidia-smi -L 2>/dev/null | grep -q '^GPU'; then group=wooly_nodes; else group=slurm_compute; fi
printf '[%s]\nlocalhost\n' "$group" >"$inventory/hosts"

# 3 says that the sanity job is still owed, which the controller's next run sees to.
wooly-provision apply node.yml -c local -i "$inventory/hosts" || [ $? -eq 3 ]
