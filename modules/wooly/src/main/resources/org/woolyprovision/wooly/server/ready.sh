#!/bin/sh
# Waits up to $4 seconds until container $1 has logged the text $2 and something listens on port $3.
# With no port, as after a rollback, any will do, and so will a unit that is stopped.
# Then, if there is a script $5 that watches the server, it need not wait for its next look.
name=$1
runtime=$(runtime_of "$name")
if [ -n "$3" ]; then
    port=$(printf ':%04X' "$3")
else
    port=''
    [ "$(systemctl show --property=ActiveState --value "$name.service")" != inactive ] || exit 0
fi
deadline=$(($(date +%s) + $4))
restarts() { systemctl show --property=NRestarts --value "$name.service" 2>/dev/null; }
restarts_before=$(restarts)

give_up() {
    echo "$1 Its last lines:"
    journalctl --unit="$name.service" --lines=12 --output=cat --no-pager 2>&1
    exit 1
}

until "$runtime" logs "$name" 2>&1 | grep -qiF -- "$2" &&
    cat /proc/net/tcp /proc/net/tcp6 2>/dev/null | grep -q "$port [0-9A-F]*:0000 0A "; do
    [ "$(restarts)" = "$restarts_before" ] || give_up "The server ended before it was ready."
    [ "$(date +%s)" -lt "$deadline" ] || give_up "The server was not ready after $4 seconds."
    sleep 0.3
done
[ ! -f "$5" ] || sh "$5" open || true
