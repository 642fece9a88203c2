#!/bin/sh
# Replays a captured answer from the file "job" beside it, once the calls that the file "silent" counts have failed.
here=${0%/*}
echo "$*" >>"$here/calls"
case $* in
"-d show job $SLURM_JOB_ID")
    [ "$(wc -l <"$here/calls")" -gt "$(cat "$here/silent")" ] || exit 1
    cat "$here/job"
    ;;
"show hostnames gpu[01-02]") printf 'gpu01\ngpu02\n' ;;
*) exit 1 ;;
esac
