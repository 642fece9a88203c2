# shellcheck shell=sh
# The first thing that a new sh reads. A call of start_shell follows it, and nothing else is sent until a line
# "MARK ready" or "MARK elevated" comes back, so the shell has read nothing ahead when it hands its input to sudo.
#
# start_shell MARK [USER SUDO_COMMAND plain|terminal SUDO_PROGRAM FOLDER]
start_shell() {
    if [ $# -eq 1 ] || [ "$(id -un 2>/dev/null)" = "$2" ]; then
        printf '\n%s ready\n' "$1"
        exec /bin/sh
    fi
    if ! command -v "$5" >/dev/null; then
        printf '\n%s no-sudo\n' "$1"
        exit 127
    fi
    printf '\n%s sudo\n' "$1"
    [ -z "$6" ] || cd -- "$6" || exit
    # A refusal is recognised by its English words.
    export LANGUAGE=C
    if [ "$4" = plain ]; then
        eval "exec $3"
    fi
    # requiretty asks only for a controlling terminal. script gives one, and our three streams go round it as pipes.
    if ! command -v script >/dev/null; then
        printf '\n%s no-script\n' "$1"
        exit 127
    fi
    SHELL=/bin/sh exec script -qc "exec $3 <&3 >&4 2>&5 3<&- 4>&- 5>&-" /dev/null 3<&0 4>&1 5>&2 </dev/null >/dev/null
}
