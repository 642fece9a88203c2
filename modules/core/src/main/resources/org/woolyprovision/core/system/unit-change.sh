#!/bin/sh
# Runs "systemctl $1" on the unit $2, with the option $3 unless that is empty.
# A rollback has four more verbs: start-afresh, stop-and-forget, refresh-restart and refresh-reload.
property() { TZ=UTC systemctl show --property="$1" --value -- "$2"; }

# systemd misses a file that has come back with its old modification time. Reloading always would cost some containers
# their GPUs.
reload_if_changed() {
    started=$(property InactiveExitTimestamp "$1")
    started=$(date -d "${started:-@0}" +%s 2>/dev/null) || started=0
    changed=$(property NeedDaemonReload "$1")
    for file in $(property FragmentPath "$1") $(property DropInPaths "$1"); do
        [ "$(stat -L -c %Z -- "$file" 2>/dev/null || echo 0)" -lt "$started" ] || changed=yes
    done
    [ "$changed" != yes ] || systemctl daemon-reload
}

case $1 in
    start-afresh)
        reload_if_changed "$2" || exit
        set -- start "$2" "$3"
        ;;
    stop-and-forget)
        [ "$(property ActiveState "$2")" = inactive ] || systemctl stop -- "$2" || exit
        # A unit that stays "failed" would be taken for one that should run.
        systemctl reset-failed -- "$2" 2>/dev/null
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
    start | restart) systemctl reset-failed -- "$2" 2>/dev/null ;;
esac
systemctl ${3:+"$3"} "$1" -- "$2" && exit
status=$?
case $1 in
    start | restart | reload)
        journalctl --sync 2>/dev/null
        echo "The last lines that $2 logged:" >&2
        journalctl --unit="$2" --boot --lines=20 --no-pager --quiet --output=cat >&2
        ;;
esac
exit "$status"
