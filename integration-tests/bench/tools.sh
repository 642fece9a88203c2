# shellcheck shell=bash disable=SC2154 # scripts/bench sets the variables
# The contenders. Each takes ansible-playbook's flags, and runs the playbook on the inventory in the work folder.

# shellcheck disable=SC2034 # parts.sh prints them
declare -A names=(
    [ours]=wooly-provision [ansible]=Ansible [mitogen]='Ansible with Mitogen'
    [floor]='OpenSSH, sudo true' [lowest_floor]='The same with our key exchange'
)
launcher=("$checkout/wooly-provision")

ours() {
    "${launcher[@]}" apply -i "$work/inventory" "$playbook" "$@"
}

ansible() {
    ANSIBLE_PIPELINING=true ANSIBLE_FORKS=50 ANSIBLE_HOME=$work/ansible ANSIBLE_SSH_CONTROL_PATH_DIR=$work/masters \
        ANSIBLE_SSH_ARGS='-o ControlMaster=auto -o ControlPersist=10m' \
        "$checkout/scripts/ansible" playbook -i "$work/inventory" "$playbook" "$@"
}

mitogen() {
    local packages=$mitogen_layer/usr/lib/python3/dist-packages
    PYTHONPATH=$packages ANSIBLE_STRATEGY_PLUGINS=$packages/ansible_mitogen/plugins/strategy ANSIBLE_STRATEGY=mitogen_linear \
        ansible "$@"
}

floor() {
    sed -n 's/.* ansible_host=//p' "$work/inventory" | xargs -P 0 -I '{}' ssh -F "$work/ssh_config" "$@" '{}' sudo true
}

# OpenSSH's own first choice of key exchange costs more than the one that we use.
lowest_floor() {
    floor -o KexAlgorithms=curve25519-sha256
}

# So that the next run has to log in again.
end_connections() {
    local master
    for master in "$work"/masters/*; do
        [[ ! -S $master ]] || ssh -F none -O exit -S "$master" any 2>/dev/null
    done
}
