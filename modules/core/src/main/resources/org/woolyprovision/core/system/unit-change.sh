#!/bin/sh
# Runs "systemctl $1" on the unit $2. $3 is --no-block, $4 --user or --global, and $5 --force; each may be empty.
# A rollback has four more verbs: start-afresh, stop-and-forget, refresh-restart and refresh-reload.
scope=$4 force=$5
[ -z "$scope" ] || export XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-/run/user/$(id -u)}"
control() { systemctl ${scope:+"$scope"} "$@"; }
property() { TZ=UTC systemctl ${scope:+"$scope"} show --property="$1" --value -- "$2"; }

# systemd misses a file that has come back with its old modification time. Reloading always would cost some containers
# their GPUs.
reload_if_changed() {
    started=$(property InactiveExitTimestamp "$1")
    started=$(date -d "${started:-@0}" +%s 2>/dev/null) || started=0
    changed=$(property NeedDaemonReload "$1")
    for file in $(property FragmentPath "$1") $(property DropInPaths "$1"); do
        [ "$(stat -L -c %Z -- "$file" 2>/dev/null || echo 0)" -lt "$started" ] || changed=yes
    done
    [ "$changed" != yes ] || control daemon-reload
}

case $1 in
    daemon-*)
        control "$1"
        exit
        ;;
    start-afresh)
        reload_if_changed "$2" || exit
        set -- start "$2" "$3"
        ;;
    stop-and-forget)
        [ "$(property ActiveState "$2")" = inactive ] || control stop -- "$2" || exit
        # A unit that stays "failed" would be taken for one that should run.
        control reset-failed -- "$2" 2>/dev/null
        exit 0
        ;;
    refresh-*)
        reload_if_changed "$2" || exit
        case $(property LoadState "$2") in not-found | masked) exit 0 ;; esac
        case $(property ActiveState "$2") in
            inactive | deactivating) exit 0 ;;
            active) set -- "${1#refresh-}" "$2" ;;
            *) set -- restart "$2" ;;
        esac
        ;;
esac
case $1 in
    # A unit that has hit its start limit refuses to start until the count is reset.
    start | restart) control reset-failed -- "$2" 2>/dev/null ;;
esac
control ${3:+"$3"} ${force:+"$force"} "$1" -- "$2" && exit
status=$?
case $1 in
    start | restart | reload)
        journalctl --sync 2>/dev/null
        echo "The last lines that $2 logged:" >&2
        journalctl ${scope:+"$scope"} --unit="$2" --boot --lines=20 --no-pager --quiet --output=cat >&2
        ;;
esac
exit "$status"
