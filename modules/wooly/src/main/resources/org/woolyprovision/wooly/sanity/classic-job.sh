#!/bin/sh
# The batch script of the gpu and shard sanity jobs. All of a node's start in one folder. The argument is one of:
#   count:N:OPTION  the job has N GPUs, which it asked for by OPTION
#   apart           it runs beside the array's other task, on another GPU
#   together        two of the array's tasks run on one GPU
IFS=: read -r check wanted option <<END
$1
END
task=${SLURM_ARRAY_TASK_ID:-0}
visible=${CUDA_VISIBLE_DEVICES:-}

fail() {
    echo "$1"
    exit 1
}

[ -n "$visible" ] ||
    fail 'CUDA_VISIBLE_DEVICES is empty, so jobs would collide. Check that "slurmd -G" shows a File for each GPU.'
# Under ConstrainDevices every job counts its own GPUs from 0, so only the UUIDs tell them apart.
cards=$(timeout 60 nvidia-smi --query-gpu=uuid --format=csv,noheader --id="$visible" 2>&1) ||
    fail "nvidia-smi does not find the GPUs of CUDA_VISIBLE_DEVICES=$visible for $(id -un): $cards"
count=$(printf '%s\n' "$cards" | sort -u | grep -c '^GPU-')

# A task stays until it has met another, so two that have met ran at the same time.
announce() {
    printf '%s\n' "$cards" "=$visible" >"new.$task" && mv "new.$task" "$check.$task" || exit 1
}

case $check in
count)
    # A partition that gives out whole nodes gives all the GPUs too.
    [ "$count" -eq "$wanted" ] || { [ "$count" -gt "$wanted" ] && [ "$count" = "${SLURM_GPUS_ON_NODE:-}" ]; } ||
        fail "$option asks for $wanted, and the job sees $count: CUDA_VISIBLE_DEVICES=$visible. Check the task prolog."
    echo "sanity passed: $option"
    ;;
apart)
    announce
    other=apart.$((1 - task))
    until [ -e "$other" ]; do sleep 0.2; done
    theirs=$(sed -n 's/^=//p' "$other")
    ! grep -qxF -- "$cards" "$other" ||
        fail "Two jobs got the same GPU, with CUDA_VISIBLE_DEVICES=$visible and $theirs. Check gres.conf and the task prolog."
    [ "$task" != 0 ] || echo "sanity passed: two --gpus=1 jobs at once on different GPUs"
    ;;
together)
    announce
    until [ -e enough ]; do
        if [ "$(grep -lxF -- "$cards" together.* | wc -l)" -gt 1 ]; then
            echo "sanity passed: two shard jobs at once on one GPU"
            touch enough
        else
            sleep 0.2
        fi
    done
    ;;
esac
