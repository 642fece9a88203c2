#!/bin/sh
# One job of the stream. The stand-in server keeps no state, so a Wooly job looks for itself whether it was replaced.
set -e

installation() {
    systemctl show --property=InvocationID woolyai-server
    stat --format='%n %i' "$LIB_WOOLY_PATH"/* "$WOOLYAI_CLIENT_CONFIG"
}

srun true
if [ "$1" = wooly ]; then
    first=$(installation)
    python3 probe.py | grep -qF '(WOOLY)'
    sleep 4
    srun python3 probe.py | grep -qF '(WOOLY)'
    [ "$(installation)" = "$first" ] || { echo "the server or the client was replaced under the job" && exit 1; }
else
    sleep 4
    srun true
fi
