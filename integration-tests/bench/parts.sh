# shellcheck shell=bash disable=SC2154 # scripts/bench sets the variables
# The parts of the benchmark. Contenders take turns within each run, so a machine that slows down does so for all.

# COUNT hosts that need no change.
start_finished_hosts() {
    if [[ ! -d $work/finished ]]; then
        start_hosts 1 && use_hosts 1
        timed 'preparing a host' ours
        cp -a "$work/disks/$(name_of 1)/changes" "$work/finished"
        rm -rf "$work"/finished/var/{log,lib/wooly-provision}
    fi
    start_hosts "$1" "$work/finished" && use_hosts "$1"
    # It mends whatever differs from host to host beyond the name.
    timed "preparing $1 hosts" ours
}

unchanged() { # TOOL FLAG...
    "$@" | tee "$work/said" && ! grep -Eq 'changed=[1-9]|tasks? (changed|would change)' "$work/said"
}

part_start() {
    local run
    echo 'class Empty { public static void main(String[] arguments) {} }' >Empty.java
    javac Empty.java
    echo '- import_playbook: wooly.provision.site' >site.yml
    echo '{}' >license.json
    for ((run = 0; run < 5 * runs; run++)); do
        timed empty java -cp . Empty
        timed version "$checkout/wooly-provision" --version
        timed validate "$checkout/wooly-provision" validate site.yml -i "$checkout/inventory/small" \
            -e "wooly_license_file=$work/license.json"
    done
    heading Start 'An empty Java program' --version 'validate site.yml'
    row '' "$(median empty)" "$(median version)" "$(median validate)"
    target '--version, times an empty program' "$(ratio version empty)" at-most 3
    target 'validate site.yml, times an empty program' "$(ratio validate empty)" at-most 15
}

part_inventory() {
    local run
    python3 "$bench/inventory.py" write large
    for ((run = 0; run < runs; run++)); do
        timed 'our inventory' "$checkout/wooly-provision" inventory --list -i large && mv "$work/output" ours.json
        timed 'our loading' "$checkout/wooly-provision" inventory --host r000n00 -i large
        timed "Ansible's inventory" "$checkout/scripts/ansible" inventory --list -i large --output ansible.json
    done
    python3 "$bench/inventory.py" compare ours.json ansible.json || fail "the two inventories differ." "That is a fault; please report it."
    heading '10,000 hosts' wooly-provision Ansible
    row 'inventory --list' "$(median 'our inventory')" "$(median "Ansible's inventory")"
    row 'Loading all, and printing one host' "$(median 'our loading')" ''
    target 'Loading the inventory, times as fast as ansible-inventory --list' "$(ratio "Ansible's inventory" 'our loading')" at-least 10
    target 'The same, with printing it all' "$(ratio "Ansible's inventory" 'our inventory')" at-least 10
}

part_counts() {
    local first again login trips
    start_hosts 1 && use_hosts 1
    login=$(processes_for floor) first=$(processes_for ours) again=$(processes_for ours) trips=$(round_trips_for ours)
    heading 'On one host' 'sudo true' 'First apply' 'Nothing to change'
    row 'Processes started' "$login" "$first" "$again"
    target 'Round trips after login, nothing to change' "$trips" at-most 4
}

part_link() {
    local run tool relay
    start_finished_hosts 1
    python3 "$bench/delay.py" 2222 50 &
    relay=$!
    sed 's/^\([^ ]*\)/\1,[\1]:2222/' -i "$work/known_hosts"
    heading 'One host, nothing to change' 'No delay' '50 ms for a round trip'
    for tool in ours ansible mitogen floor; do
        for ((run = 0; run < runs; run++)); do
            timed "$tool, near" unchanged "$tool"
            sed -i '1i Port 2222' "$work/ssh_config"
            timed "$tool, far" unchanged "$tool"
            sed -i 1d "$work/ssh_config"
        done
        row "${names[$tool]}" "$(median "$tool, near")" "$(median "$tool, far")"
    done
    kill "$relay"
}

part_tools() {
    local run tool
    for ((run = 0; run < runs; run++)); do
        for tool in ours ansible mitogen; do
            start_hosts 16 && use_hosts 16
            timed "$tool, first" "$tool"
            timed "$tool, again" unchanged "$tool"
            timed "$tool, dry" unchanged "$tool" --check
            list_files >"$tool.files"
            diff ours.files "$tool.files" >"$work/output" ||
                fail "${names[$tool]} left other files than wooly-provision." "$(head -n 20 "$work/output")"
        done
        timed 'floor of 16' floor
    done
    heading '16 hosts' 'First apply' 'Nothing to change' 'Dry run'
    for tool in ours ansible mitogen; do
        row "${names[$tool]}" "$(median "$tool, first")" "$(median "$tool, again")" "$(median "$tool, dry")"
    done
    row "${names[floor]}" '' "$(median 'floor of 16')" ''
    printf '\nAll three left the same %s paths.\n' "$(grep -c '^\./' ours.files)"
    target 'Nothing to change, 16 hosts, times as fast as Ansible' "$(ratio 'ansible, again' 'ours, again')" at-least 50
    target 'The same, as Mitogen' "$(ratio 'mitogen, again' 'ours, again')" at-least 15
    target 'First apply, 16 hosts, times as fast as Ansible' "$(ratio 'ansible, first' 'ours, first')" at-least 20
    target 'The same, as Mitogen' "$(ratio 'mitogen, first' 'ours, first')" at-least 6
}

part_floor() {
    local run tool
    start_finished_hosts 256
    for ((run = 0; run < runs; run++)); do
        for tool in ours floor lowest_floor; do
            timed "$tool, 256" unchanged "$tool"
        done
    done
    heading '256 hosts' "${names[ours]}" "${names[floor]}" "${names[lowest_floor]}"
    row 'Nothing to change' "$(median 'ours, 256')" "$(median 'floor, 256')" "$(median 'lowest_floor, 256')"
    target 'Nothing to change, 256 hosts, times the floor' "$(ratio 'ours, 256' 'floor, 256')" at-most 1.5
    target "The same, times the floor with our key exchange" "$(ratio 'ours, 256' 'lowest_floor, 256')" at-most 1.5
}

# shellcheck disable=SC2034 # ours reads launcher
part_scale() {
    local run count launcher=("$checkout/wooly-provision")
    start_finished_hosts 1000
    for ((run = 0; run < runs; run++)); do
        for count in 100 1000; do
            use_hosts "$count"
            launcher=(/usr/bin/time --append --output "memory-$count" --format %M "$checkout/wooly-provision")
            timed "ours, $count" unchanged ours
        done
    done
    heading 'Nothing to change' Seconds 'Most MiB resident'
    for count in 100 1000; do
        row "$count hosts" "$(median "ours, $count")" "$(most_memory "$count")"
    done
    target '1,000 hosts, MiB resident' "$(most_memory 1000)" at-most 511
    target '1,000 hosts, times 100 hosts' "$(ratio 'ours, 1000' 'ours, 100')" at-most 11
}

most_memory() { # COUNT
    calculate "$(sort -n "memory-$1" | tail -n 1) / 1024"
}
