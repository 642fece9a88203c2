[#ftl]
#!/bin/sh
# Applies the site again when Slurm's files or nodes have changed, as when a cloud's agent has written slurm.conf anew
# or replaced a node. Written by wooly-provision; change its variables, not this file.

scontrol=[=quote(wooly_slurm.bin_dir + "/scontrol")]
export SLURM_CONF=[=quote(wooly_slurm.conf)]
seen=/run/woolyai-keeper
cd [=quote(wooly_keeper_dir)] || exit

# Only the controller in charge acts, and only while it answers.
[ "$("$scontrol" ping | sed -n 's/^Slurmctld([a-z0-9]*) at \(.*\) is UP$/\1/p' | head -n 1)" = [=quote(wooly_slurm.seen.controller_name)] ] || exit 0
nodes=$("$scontrol" --all show nodes) || exit 0
# Taken before the run, so that a change during it is not missed. Our own edits cost one more run, which finds nothing.
state=$({
    cat "${SLURM_CONF%/*}"/*.conf
    printf '%s\n' "$nodes" | grep -Eo '^NodeName=[^ ]*|SlurmdStartTime=[^ ]*'
} | sha256sum)

# A run that left something undone is tried again after ten minutes.
case $(cat "$seen" 2>/dev/null) in
"0 $state") exit 0 ;;
*" $state") [ -n "$(find "$seen" -mmin +10)" ] || exit 0 ;;
esac
sh -c [=quote(wooly_keeper_command)]
status=$?
echo "$status $state" >"$seen"
exit "$status"
