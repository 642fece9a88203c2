# shellcheck shell=sh
# Comes before the scripts that list jobs. What they print is read by Rows.
export LC_ALL=C
unset SQUEUE_ACCOUNT SQUEUE_ARRAY SQUEUE_LICENSES SQUEUE_NAMES SQUEUE_PARTITION SQUEUE_PRIORITY SQUEUE_QOS SQUEUE_USERS \
    SINFO_PARTITION SLURM_CLUSTERS SLURM_JSON SLURM_TIME_FORMAT SLURM_YAML SCONTROL_JSON SCONTROL_YAML

# A job's name and comment are not asked for, but a GRES type is a user's text too, and may hold line breaks.
# So Slurm ends each field with a word that no job can know.
mark=x$(od -An -N8 -tx1 /dev/urandom | tr -d ' \n')

tagged() { # TAG TEXT
    printf '%s\n' "$2" | tr '\n\t\r' '   ' | sed "s/${mark}end */\n/g; s/$mark/\t/g" | sed -n "/\t/s/^/$1\t/p"
}

fields() { # NAME...: the value of --Format
    printf "%s:$mark," "$@" | sed 's/,$/end/'
}
