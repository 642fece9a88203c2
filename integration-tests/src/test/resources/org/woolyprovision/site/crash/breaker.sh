#!/bin/sh
# Stands in front of the programs that change a host, and breaks the run at the point that /run/breaker/armed names:
#   call N         in place of the Nth call of any of them
#   before N       when the Nth change is in the journal, and has not begun
#   after N        when the Nth change is made, and the run has not heard so
#   at PATTERN     in place of the first call whose words match
# The third word says how: "kill" the host's shell, "cut" the connection, or "hold" until the file is removed.
PATH=/usr/bin:/usr/sbin
state=/run/breaker
program=${0##*/}
if [ -z "${SUDO_USER-}" ] || [ -e $state/fired ] || [ ! -e $state/armed ]; then
    exec "$program" "$@"
fi
read -r unit point how <$state/armed

count() {
    read -r seen <$state/count
    echo $((seen + 1)) >$state/count
    [ $((seen + 1)) -eq "$point" ]
}

fire() {
    echo "$program $*" >$state/fired
    victims='' pid=$PPID
    while read -r _ name _ parent _ <"/proc/$pid/stat" && [ "${name#(sshd}" = "$name" ]; do
        victims="$pid $victims" pid=$parent
    done
    # shellcheck disable=SC2086 # The victims are words.
    case $how in
        kill) kill -9 $victims $$ ;;
        cut) kill -9 "$pid" ;;
        hold) while [ -e $state/armed ]; do sleep 0.05; done ;;
    esac
}

# shellcheck disable=SC2254 # The point is a pattern.
case $unit:$program:$* in
    call:timeout:* | call:systemctl:*show* | call:systemctl:*is-*) ;;
    call:*) if count; then fire "$@"; fi ;;
    at:*) case "$program $*" in $point) fire "$@" ;; esac ;;
    before:sync:*/runs/*[0-9].json*) if count; then fire "$@"; fi ;;
    after:sync:*/runs/*[0-9].json*) if count; then : >$state/due; fi ;;
    after:sync:* | after:mv:*.new | after:rm:*/.wooly-provision-*) ;;
    after:*)
        if [ -e $state/due ]; then
            rm $state/due
            "$program" "$@"
            status=$?
            fire "$@"
            exit $status
        fi
        ;;
esac
exec "$program" "$@"
