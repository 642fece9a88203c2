# shellcheck shell=sh
# Comes before the scripts that count GPUs. pam_slurm_adopt may put a login into a job's cgroup, which hides the other cards.

nvidia_smi() { # SECONDS ARGUMENT...
    seconds=$1
    shift
    if grep -Eq '/job_[0-9]+/|slurmstepd\.scope/' /proc/self/cgroup && [ "$(id -u)" = 0 ] && program=$(command -v nvidia-smi); then
        # The service is no child of ours, so the command's time limit would not end it.
        systemd-run --quiet --pipe --wait --collect "--property=RuntimeMaxSec=$((seconds + 5))" "$program" "$@" </dev/null
    else
        nvidia-smi "$@"
    fi
}
