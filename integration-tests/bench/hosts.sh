# shellcheck shell=bash disable=SC2154 # scripts/bench sets the variables
# Light hosts: each has an sshd, a disk, a name, a boot id and processes of its own, and no systemd. They share one
# network that has only loopback addresses. Their disks lie on this machine's, so a flush costs what it does here.

hosts_up=()

name_of() { printf 'n%04d' "$1"; }

address_of() { echo "127.1.$((($1 - 1) / 250)).$((($1 - 1) % 250 + 1))"; }

# What every host has beyond the lab's image.
make_common_layer() {
    local layer=$work/common
    mkdir -p "$layer"/{etc/{ssh,sudoers.d},usr/sbin,home/admin/.ssh}
    ssh-keygen -q -t ed25519 -N '' -f "$layer/etc/ssh/key"
    ssh-keygen -q -t ed25519 -N '' -f "$work/key"
    cp "$work/key.pub" "$layer/home/admin/.ssh/authorized_keys"
    chown -R 1000:1000 "$layer/home/admin"
    cp -p "$image"/etc/{passwd,group,shadow} "$layer/etc"
    echo 'admin:x:1000:1000::/home/admin:/bin/bash' >>"$layer/etc/passwd"
    echo 'admin:x:1000:' >>"$layer/etc/group"
    echo 'admin:*:20000::::::' >>"$layer/etc/shadow"
    echo 'admin ALL=(ALL) NOPASSWD: ALL' >"$layer/etc/sudoers.d/admin"
    install -m 755 "$bench/init.sh" "$layer/usr/sbin/init"
    install -m 755 "$bench/counting-sudo" "$layer/usr/sbin"
    cat >"$work/ssh_config" <<END
User admin
IdentityFile $work/key
IdentitiesOnly yes
UserKnownHostsFile $work/known_hosts
StrictHostKeyChecking yes
END
}

power_on() { # NUMBER
    local name address disk
    name=$(name_of "$1") address=$(address_of "$1")
    disk=$work/disks/$name
    mkdir -p "$disk"/{changes/etc,work,root}
    printf '127.0.0.1 localhost\n%s %s\n' "$address" "$name" >"$disk/changes/etc/hosts"
    # shellcheck disable=SC2016 # the inner shell expands them
    unshare --mount --uts --ipc --cgroup --pid --kill-child sh -c 'mount -t overlay -o "$1" disk "$4" && shift && exec "$@"' sh \
        "lowerdir=$work/common:$image,upperdir=$disk/changes,workdir=$disk/work" \
        "$lab/boot.sh" "$name" "$disk/root" '' "$dropped_capabilities" >>"$work/hosts.log" 2>&1 &
    hosts_up+=($!)
}

listening() {
    (($(ss -Hltn 'sport = 22' | wc -l) >= $1))
}

# start_hosts COUNT [CHANGES]: all with new disks, which are empty or else have the changes that the first host once had.
start_hosts() {
    local number key
    stop_hosts
    # shellcheck disable=SC2046 # the names are words
    [[ -z ${2:-} ]] || python3 "$bench/clone.py" "$2" "$(name_of 1)" "$work/disks" $(seq -f n%04g "$1")
    [[ -d $work/common ]] || make_common_layer
    key=$(cut -d ' ' -f 1,2 "$work/common/etc/ssh/key.pub")
    for ((number = 1; number <= $1; number++)); do
        power_on "$number"
        echo "$(address_of "$number") $key"
        if ((number % 50 == 0 || number == $1)); then
            await 120 listening "$number" || fail "the hosts did not start." "$(tail -n 5 "$work/hosts.log")"
        fi
    done >"$work/known_hosts"
    sync
}

stop_hosts() {
    local host
    for host in "${hosts_up[@]}"; do
        kill -KILL "$(first_process "$host")"
    done
    ((${#hosts_up[@]} == 0)) || wait "${hosts_up[@]}" 2>/dev/null || true
    hosts_up=()
    rm -rf --one-file-system "$work/disks"
}

first_process() { # PROCESS_OF_UNSHARE
    local children
    children=$(<"/proc/$1/task/$1/children")
    echo "${children% }"
}

# processes_for COMMAND...: how many the first host starts meanwhile. Each takes the next id of its namespace.
processes_for() {
    # shellcheck disable=SC2016 # the inner shell expands it
    local before next=(nsenter --target "$(first_process "${hosts_up[0]}")" --pid sh -c 'echo $$')
    before=$("${next[@]}")
    "$@" >"$work/output" 2>&1 || fail "$1 failed." "$(tail -n 20 "$work/output")"
    echo $(($("${next[@]}") - before - 1))
}

# round_trips_for COMMAND...: on the first host. The start of the shell that sudo opens counts as one.
round_trips_for() {
    "$@" -e ansible_become_exe=/usr/sbin/counting-sudo >"$work/output" 2>&1 || fail "$1 failed." "$(tail -n 20 "$work/output")"
    grep -acE '^(serve )?[0-9a-f]{24} [0-9a-f]{24}[ ;]' "$work/disks/$(name_of 1)/changes/tmp/requests"
}

# use_hosts COUNT: writes the inventory.
use_hosts() {
    local number
    for ((number = 1; number <= $1; number++)); do
        echo "$(name_of "$number") ansible_host=$(address_of "$number")"
    done >"$work/inventory"
    cat >>"$work/inventory" <<END
[all:vars]
ansible_ssh_common_args='-F $work/ssh_config'
ansible_python_interpreter=/usr/bin/python3
END
}

# Every path that differs from the image, with its kind, mode, owner and content; not those of logins or of the tools.
list_files() (
    cd "$work/disks" || exit
    local ours='[^/]*/changes/\(tmp\|root\|home\|var/log\|var/lib/\(sudo\|wtmpdb\|wooly-provision\)\)'
    local paths=(find ./*/changes -regex "\./$ours" -prune -o)
    {
        "${paths[@]}" -regex '.*/changes/var\(/lib\)?' -o -printf '%p %y %m %U %G %l\n'
        "${paths[@]}" -type f -exec sha256sum {} +
    } | LC_ALL=C sort
)
