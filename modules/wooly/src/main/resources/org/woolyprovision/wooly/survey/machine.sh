#!/bin/sh
# Describes a GPU node and its Wooly, however that was installed, as key=value lines.
# Usage: SERVER_NAME SERVER_HOME SERVER_CONFIG CLIENT_CONFIG SECONDS_FOR_NVIDIA_SMI; the last is 0 if that is sick.
name=$1 server_config=$3 client_config=$4

say() { # KEY VALUE
    [ -z "$2" ] || printf '%s=%s\n' "$1" "$(printf '%s' "$2" | tr '\n' ' ')"
}

setting() { # FILE KEY
    sed -n "s/^[[:space:]]*${2}[[:space:]]*=//p" "$1" 2>/dev/null | tail -n 1 | sed 's/#.*//' | tr -d " \t\r\"'"
}

[ "$(id -u)" != 0 ] || say root yes
say ram_kib "$(sed -n 's/^MemTotal: *\([0-9]*\).*/\1/p' /proc/meminfo)"
! grep -Eq '/job_[0-9]+/|slurmstepd\.scope/' /proc/self/cgroup || say in_job yes
! grep -sEq '^[^#]*pam_slurm_adopt' /etc/pam.d/sshd || say adopts yes
[ "$5" = 0 ] || say fabric "$(timeout "$5" nvidia-smi -q 2>/dev/null | sed -n '/^ *Fabric$/{n;s/^ *State *: *//p;}' | sort -u)"
engine=$(command -v docker || command -v podman)
! systemctl cat -- "$name.service" 2>/dev/null | grep -q '^ExecStart=[^ ]*/podman ' || engine=$(command -v podman)
if [ "${engine##*/}" = podman ]; then
    # It exits 0 also when it finds no device.
    if nvidia-ctk cdi list 2>/dev/null | grep -q '^nvidia.com/gpu='; then say cdi listed; else say cdi empty; fi
fi

[ ! -f "$client_config" ] || say client yes
for key in PORT GPUS; do
    say "client_$key" "$(setting "$client_config" $key)"
done
say client_routed "$(setting "$client_config" '\(WOOLYAI_\)\{0,1\}CONTROLLER_URL' | sed 's/..*/yes/')"

if unit=$(systemctl cat -- "$name.service" 2>/dev/null); then
    say unit "$(systemctl show --value --property=SubState -- "$name.service")"
    say unit_file "$(systemctl show --value --property=FragmentPath -- "$name.service")"
    ! printf '%s\n' "$unit" | grep -Eq '^[^#]*--pull[ =]always' || say pulls yes
fi

inspect() {
    timeout 30 "$engine" container inspect --format "$1" "$name" 2>/dev/null
}
# Asking a Docker that is not running could start it.
if [ -n "$engine" ] && { [ "${engine##*/}" = podman ] || grep -sqx dockerd /proc/[0-9]*/comm; } && image=$(inspect '{{.Image}}'); then
    say container "$(inspect '{{.State.Status}}')"
    say image_id "$image"
    say image "$("$engine" image inspect --format '{{range .RepoTags}}{{println .}}{{end}}' "$image" | grep -v '^localhost/woolyai-server:' | head -n 1)"
    mounted=$(inspect '{{range .Mounts}}{{.Destination}} {{println .Source}}{{end}}' | while read -r target source; do
        [ "$target" != "$2/config" ] || printf '%s\n' "$source"
    done)
    server_config=${mounted:-$server_config}
    say network "$(inspect '{{.HostConfig.NetworkMode}}')"
    [ "$("$engine" info --format '{{.CgroupDriver}}' 2>/dev/null)" != systemd ] ||
        say strippable "$(inspect '{{if and .HostConfig.DeviceRequests (not .HostConfig.Devices) (not .HostConfig.Privileged)}}yes{{end}}')"
fi

port=$(setting "$server_config" LISTEN_ADDR | sed -n 's/.*:\([1-9][0-9]\{0,4\}\)$/\1/p')
[ -n "$port" ] || exit 0
say server_config "$server_config"
say port "$port"
addresses=$(cat /proc/net/tcp /proc/net/tcp6 2>/dev/null |
    awk -v port="$(printf ':%04X' "$port")" '$4 == "0A" && substr($2, length($2) - 4) == port { print $2 }')
[ -z "$addresses" ] || say listening yes
! printf '%s\n' "$addresses" | grep -Evq '^$|^(0000000000000000FFFF0000)?[0-9A-F]{6}7F:|^0{24}01000000:' || say open yes
! { nft list ruleset; iptables-save; } 2>/dev/null | grep -Eq "dports? ([^a-z]*[^0-9a-z])?$port([^0-9]|$)" || say filtered yes
exit 0
