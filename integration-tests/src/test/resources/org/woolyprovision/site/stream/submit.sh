#!/bin/sh
# Keeps a job of each kind waiting in the queue until the file "stop" is there, and lists those that Slurm took.

submit() { # KIND SBATCH_OPTION...
    kind=$1
    shift
    waiting=$(squeue --noheader --states=PENDING --name="$kind") && [ -z "$waiting" ] || return 0
    sbatch --parsable --job-name="$kind" --time=5 --output=%j.out "$@" job.sh "$kind" >>submitted 2>>"$kind.refused"
}

until [ -e stop ]; do
    USE_WOOLY=1 submit wooly --gres=woolyai_vram:70000 --mem=100
    submit plain --cpus-per-task=3 --mem=100
    sleep 0.2
done
