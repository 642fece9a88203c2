[#ftl]
#!/bin/sh
# Drains this node while the WoolyAI Server is down. Written by wooly-provision; change its variables, not this file.
# It never drains over another reason, and ends no drain but its own. While the server is up it asks Slurm nothing.
# Usage: watch | up | close | open | leave

server=[=quote(wooly_server_name)]
config=[=quote(wooly_server_dir + "/woolyai-server-config.toml")]
pool=[=quote(wooly_gres_name)]
node=[=quote(wooly_slurm.node_name)]
scontrol=[=quote(wooly_slurm.bin_dir + "/scontrol")]
drains=[=wooly_on.watch?then("yes", "no")]
grace=[=wooly_watch_grace]
[#if wooly_slurm.conf?has_content && wooly_slurm.distribution != "configless"]
export SLURM_CONF=[=quote(wooly_slurm.conf)]
[/#if]

reason="wooly: the WoolyAI server is down"
closed=/run/$server-drained
export PATH=/usr/bin:/bin:/usr/sbin:/sbin LC_ALL=C

# By the port that the server started with. One that has no config of ours is still to be taken over, and is not judged.
is_up() {
    port=$(sed -n 's/^LISTEN_ADDR.*:\([1-9][0-9]*\).*/\1/p' "/run/$server/listens" "$config" 2>/dev/null | head -n 1)
    [ -n "$port" ] || { [ ! -e "/etc/systemd/system/$server-watch.service" ] && return; }
    cat /proc/net/tcp /proc/net/tcp6 2>/dev/null | grep -q "$(printf ':%04X' "${port:-0}") [0-9A-F]*:0000 0A "
}

slurm() {
    timeout 10 "$scontrol" "$@"
}

close() {
    [ "$drains" = yes ] && record=$(slurm show node "$node") || return
    printf '%s\n' "$record" | grep -Eq "^   Gres=(.*,)?$pool:" || return 0
    ! printf '%s\n' "$record" | grep -Eq '^   State=[^ ]*(DRAIN|DOWN|FAIL)' || return 0
    slurm update "NodeName=$node" State=DRAIN "Reason=$reason; see journalctl -u $server" && echo "Drained $node: $reason."
    : >"$closed"
}

open() {
    record=$(slurm show node "$node") || return
    state=$(printf '%s\n' "$record" | sed -n 's/^   State=\([^ ]*DRAIN[^ ]*\).*/\1/p' | head -n 1)
    if [ -n "$state" ] && printf '%s\n' "$record" | grep -q "^   Reason=$reason"; then
        # Only RESUME clears the reason (24.11), but it would also end these.
        case $state in *DOWN* | *FAIL* | *REBOOT*) state=UNDRAIN ;; *) state=RESUME ;; esac
        slurm update "NodeName=$node" "State=$state" || return
        echo "$node takes jobs again."
    fi
    # During a reload Slurm may put a reason of its own over ours for a while.
    printf '%s\n' "$record" | grep -q '^   Reason=gres/' || rm -f "$closed"
}

case $1 in
up) is_up ;;
close) close ;;
open) [ ! -e "$closed" ] || open ;;
# With nobody to watch, the drain would never end. A node that shuts down keeps it.
leave) [ "$(systemctl is-system-running)" = stopping ] || open ;;
watch)
    # $2 is the seconds left until the node is drained. A drain from before a boot has left no mark.
    [ $# -gt 1 ] || : >"$closed"
    left=${2:-$grace}
    if is_up; then
        left=$grace
        [ ! -e "$closed" ] || open
    elif [ "$left" -le 0 ]; then
        close
        left=30
    fi
    pause=$((grace < 5 ? 1 : 5))
    sleep "$pause"
    # Read anew, so that a change to this file needs no restart.
    exec /bin/sh "$0" watch "$((left - pause))"
    ;;
esac
