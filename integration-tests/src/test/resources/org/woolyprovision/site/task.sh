#!/bin/bash
# A job's task: prints what it was given. Where /etc/lab-modules names a module system's init file, it opts in by that.
if [[ ${USE_WOOLY:-} == 1 && -s /etc/lab-modules ]]; then
    # shellcheck source=/dev/null
    . "$(cat /etc/lab-modules)"
    module use /etc/modulefiles
    module load woolyai || exit 1
fi
if [[ -n ${LIB_WOOLY_PATH:-} ]]; then
    [[ -r $LIB_WOOLY_PATH/libwooly.so && -r $WOOLYAI_CLIENT_CONFIG ]] || exit 2
fi
case ${1:-} in
    exec) exec "${@:2}" ;;
    unload) module unload woolyai ;;
esac
echo "$SLURMD_NODENAME ${WOOLYAI_RESERVED_VRAM_MIB:--} ${LD_PRELOAD:--} ${WOOLYAI_DEBUG:--}"
[[ ${1:-} != step ]] || srun task
