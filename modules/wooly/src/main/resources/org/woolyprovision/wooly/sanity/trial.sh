#!/bin/sh
# Runs the Python program on standard input as a Wooly job would see the node, and as an ordinary user.
# Usage: UNIT USER PRELOAD CLIENT_CONFIG MIB PYTHON SUFFIX
user=${2:-${SUDO_USER:-nobody}} preload=$3 config=$4 mib=$5 python=$6 suffix=$7

if [ ! -e "$preload" ] || [ ! -e "$config" ] || [ "$(systemctl is-active -- "$1")" = inactive ]; then
    echo absent
    exit 0
fi
[ "$(id -u -- "$user" 2>/dev/null || echo 0)" != 0 ] || user=nobody

exec 2>&1
cd / || exit 1
# As for a job: a WoolyAI Controller needs the size in the config.
if grep -q '^[A-Z_]*CONTROLLER_URL *=' "$config"; then
    own=$(mktemp /run/wooly-trial.XXXXXX) || exit 1
    trap 'rm -f "$own"' EXIT
    { cat "$config" && echo "REQUIRED_VRAM = $mib"; } >"$own" && chmod 644 "$own" || exit 1
    config=$own
fi
setpriv --reuid="$(id -u -- "$user")" --regid="$(id -g -- "$user")" --init-groups \
    env -i HOME=/nonexistent USER="$user" LOGNAME="$user" PATH=/usr/local/bin:/usr/bin:/bin \
    WOOLYAI_RESERVED_VRAM_MIB="$mib" WOOLYAI_CLIENT_CONFIG="$config" LD_PRELOAD="$preload" LIB_WOOLY_PATH="${preload%/*}" \
    "$python" - "$suffix"
status=$?
[ "$status" -ne 127 ] || echo "Install Python 3, or set wooly_sanity_python."
exit "$status"
