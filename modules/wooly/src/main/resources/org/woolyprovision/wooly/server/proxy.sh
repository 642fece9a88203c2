#!/bin/sh
# Usage: look      describes Docker's daemon as key=value lines
#        restart   restarts it, unless a container has started meanwhile
pid=$(systemctl show --property=MainPID --value docker.service) || exit
[ "${pid:-0}" != 0 ] || exit 0
containers=$(docker ps --quiet) || exit
if [ "$1" = restart ]; then
    [ -n "$containers" ] || { systemctl daemon-reload && systemctl restart docker.service; }
    exit
fi
echo running=yes
echo "containers=$(printf '%s' "$containers" | grep -c .)"
tr '\0' '\n' <"/proc/$pid/environ" | sed -n 's/^WOOLY_PROXY=/mark=/p'
