#!/bin/sh
# Finds Slurm on this host, and prints name=value lines. Usage: [SLURM.CONF] [BIN_DIR]; either may be empty.
conf=$1
bin_dir=$2
daemon_confs=
daemon_bins=
daemon_pid=
configless=

option() { # PID FLAG LONG_FLAG: the value of one of a process's options
    tr '\0' '\n' <"/proc/$1/cmdline" |
        sed -n -e "/^\($2\|$3\)\$/{n;p;}" -e "s/^$3=//p" -e "s/^$2\(.\)/\1/p" | tail -n 1
}

variable() { # PID NAME
    { tr '\0' '\n' <"/proc/$1/environ"; } 2>/dev/null | sed -n "s/^$2=//p" | head -n 1
}

# Any user can give a process a daemon's name, and what we learn from it decides what root runs and edits.
examine() { # NAME PID
    grep -q "^NSpid:.*[0-9][[:space:]][0-9]" "/proc/$2/status" 2>/dev/null && return 1 # in a container
    program=$(readlink "/proc/$2/exe" 2>/dev/null)
    program=${program% (deleted)}
    case ${program##*/} in
        '' | "$1" | "$1-wlm") ;; # the last is Debian's name
        *) return 1 ;;
    esac
    unit=$(sed -n 's,^[0-9]*:\(name=systemd\)\{0\,1\}:/system.slice/\(.*/\)\{0\,1\}\([^/]*\.service\).*,\3,p' \
        "/proc/$2/cgroup" 2>/dev/null | head -n 1)
    properties=
    [ -z "$unit" ] || properties=$(systemctl show -p MainPID -p KillMode -- "$unit" 2>/dev/null)
    if ! printf '%s\n' "$properties" | grep -qx "MainPID=$2"; then
        unit=
        owner=$(sed -n 's/^Uid:[[:space:]]*\([0-9]*\).*/\1/p' "/proc/$2/status" 2>/dev/null)
        [ -n "$owner" ] && { [ "$owner" = 0 ] || [ "$owner" = "$(id -u slurm 2>/dev/null)" ]; } || return 1
    fi
    echo "$1.pid=$2"
    printf '%s\n' "$1.unit=$unit"
    printf '%s\n' "$properties" | sed -n "s/^KillMode=/$1.kill_mode=/p"
    named=$(option "$2" -f -f)
    # A slurmd beside the controller may read a cache, even where the controller names no file.
    [ -n "$runs_slurmctld" ] || daemon_confs=${named:-$(variable "$2" SLURM_CONF)}
    daemon_pid=${daemon_pid:-$2}
    daemon_bins="${daemon_bins:-${program:+${program%/*/*}/bin}}"
    if [ "$1" = slurmd ]; then
        node_name=$(option "$2" -N -N)
        runs_slurmd=yes
        if [ -n "$(option "$2" --conf-server --conf-server)" ]; then
            echo slurmd.conf_server=yes
            # Beside the controller, the files that count are those that it sends.
            [ -n "$runs_slurmctld" ] || configless=yes
        fi
    else
        runs_slurmctld=yes
    fi
}

node_name=
runs_slurmd=
runs_slurmctld=
for daemon in slurmctld slurmd; do
    pids=$(grep -lsx -e "$daemon" -e "$daemon-wlm" /proc/[0-9]*/comm | cut -d / -f 3 | sort -n)
    for pid in $pids; do
        examine "$daemon" "$pid" && break
    done
done

if [ -z "$bin_dir" ]; then
    on_path=$(command -v scontrol)
    for folder in "$daemon_bins" "${on_path%/*}" /opt/slurm/bin /usr/local/bin /usr/bin; do
        [ -n "$folder" ] && [ -x "$folder/scontrol" ] && bin_dir=$folder && break
    done
    # Where only a profile script or an environment module puts them on the path.
    if [ -z "$bin_dir" ]; then
        on_path=$(timeout 10 bash -lc 'command -v scontrol' 2>/dev/null </dev/null | grep '^/.*/scontrol$' | tail -n 1)
        bin_dir=${on_path%/*}
    fi
fi
[ -n "$bin_dir" ] && [ -x "$bin_dir/scontrol" ] || bin_dir=

# The path that the daemon was built with, if its library names only one. This spares the controller a call from each node.
built_in_conf() {
    library=$(sed -n 's,^[^/]*\(/.*/libslurm\(full\)\{0,1\}\.so[.0-9]*\)$,\1,p' "/proc/$daemon_pid/maps" 2>/dev/null | head -n 1)
    built_in=$(LC_ALL=C grep -aos '/[[:graph:]]*/slurm\.conf' -- "$library" | grep -vx /run/slurm/conf/slurm.conf | sort -u)
    [ -f "$built_in" ] && printf '%s\n' "$built_in"
}

# The path that the controller reads, for a build whose own folder is none of the usual ones.
controllers_conf() {
    [ -z "$bin_dir" ] || timeout 10 "$bin_dir/scontrol" show config 2>/dev/null | sed -n 's/^SLURM_CONF *= *//p' | head -n 1
}

cache=/run/slurm/conf/slurm.conf
[ -z "$runs_slurmctld" ] || cache=
if [ -z "$conf" ]; then
    beside=
    [ "$bin_dir" = /usr/bin ] || [ "$bin_dir" = /bin ] || beside=${bin_dir:+${bin_dir%/*}/etc/slurm.conf}
    # Such a build may have a stale file in a usual place too.
    if [ -z "$daemon_confs$configless" ] && [ -n "$beside" ] && [ ! -f "$beside" ] && [ -n "$runs_slurmctld$runs_slurmd" ]; then
        daemon_confs=$(built_in_conf || controllers_conf)
    fi
    for file in "${configless:+$cache}" "$daemon_confs" "${SLURM_CONF:-}" "$beside" /etc/slurm/slurm.conf \
        /etc/slurm-llnl/slurm.conf /usr/local/etc/slurm.conf /opt/slurm/etc/slurm.conf "$cache"; do
        [ -f "$file" ] && conf=$file && break
    done
    [ -n "$conf" ] || conf=$(controllers_conf)
fi
# With a missing file, each of Slurm's commands would wait a minute for it.
if [ -f "$conf" ] && [ -r "$conf" ]; then
    export SLURM_CONF="$conf"
    printf '%s\n' "conf=$conf" "real_conf=$(readlink -f -- "$conf")"
    printf '%s\n' "file_system=$(stat -f -c %T -- "$conf")"
    [ -w "$conf" ] || [ "$(id -u)" != 0 ] || echo read_only=yes
else
    conf=
    unset SLURM_CONF
fi

[ -n "$bin_dir" ] || exit 0
printf '%s\n' "bin_dir=$bin_dir"
# The commands read slurm.conf before they tell their version; the daemons do not.
for program in "${bin_dir%/*}/sbin/slurmctld" "${bin_dir%/*}/sbin/slurmd" "$bin_dir/scontrol"; do
    version=$(timeout 10 "$program" -V 2>/dev/null) && printf '%s\n' "version=$version" && break
done
if [ -z "$node_name" ] && [ -n "$conf" ]; then
    full_name=$(uname -n)
    # In the order in which slurmd tries them.
    aliases=${runs_slurmd:+$(timeout 10 getent hosts "$full_name" 2>/dev/null | sed 's/^[^ ]* *//') localhost}
    for name in "${full_name%%.*}" "$full_name" $aliases; do
        node_name=$(timeout 10 "$bin_dir/scontrol" show aliases "$name" 2>/dev/null | cut -d ' ' -f 1 | head -n 1)
        [ -z "$node_name" ] || break
    done
fi
printf '%s\n' "node_name=$node_name"
