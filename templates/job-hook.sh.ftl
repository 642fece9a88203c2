[#ftl]
#!/bin/sh
# Slurm's [=wooly_hook] for WoolyAI. Written by wooly-provision; change its variables, not this file.
#
# Slurm drains a node where this fails, whoever's job it is. So only the site's own script decides the exit code.

site=[=quote(wooly_chained)]
ours=[=quote(wooly_server_dir + "/job-check.sh")]

[ ! -f "$ours" ] || PATH=/usr/bin:/bin timeout -k 2 20 /bin/sh "$ours" [=wooly_hook] </dev/null >/dev/null 2>&1

# As Slurm does: the value may be a pattern, whose matches run in reverse order until one fails.
IFS=
set --
for script in $site; do
    set -- "$script" "$@"
done
for script; do
    "$script" || exit
done
exit 0
