# shellcheck shell=bash disable=SC2154 # state.sh sets the variables
# The site folder that `up` writes and `down` takes back. DIR/.lab holds the keys and the record of what was written.

check_site_path() {
    [[ ! -e $site || -d $site ]] || fail "$site is not a folder." "Name a folder, or a path that does not exist yet."
    [[ $site != *[\'\"\\%\$\{$'\n']* ]] ||
        fail "ssh or YAML would read a character in $site as syntax." "Choose a path without ' \" \\ % \$ or {."
    [[ ! -e $site/.lab || -f $site/.lab/files ]] ||
        fail "$site/.lab is not the lab's." "Move it away, or choose another folder."
}

# add_site_file PATH, with the content on standard input. A file that is already there is the user's.
add_site_file() {
    if [[ -e $site/$1 || -L $site/$1 ]]; then
        echo "Keeping your $1." >&2
        return
    fi
    add_site_folder "$(dirname "$1")"
    cat >"$site/$1"
    (cd "$site" && sha256sum "$1") >>"$site/.lab/files"
}

add_site_folder() {
    [[ ! -d $site/$1 ]] || return 0
    add_site_folder "$(dirname "$1")"
    mkdir "$site/$1"
    echo "$1" >>"$site/.lab/folders"
}

write_keys() {
    local host
    ssh-keygen -q -t ed25519 -N '' -C lab -f "$site/.lab/id_ed25519"
    for host in "${hosts[@]}"; do
        ssh-keygen -q -t ed25519 -N '' -C "$host" -f "$state/$host.key"
        echo "$host,${addresses[$host]} $(cut -d ' ' -f 1,2 "$state/$host.key.pub")"
    done >"$site/.lab/known_hosts"
    head -c 1024 /dev/urandom >"$state/munge.key"
}

inventory() {
    local backup=''
    [[ " ${hosts[*]} " != *" ctl2 "* ]] || backup='/^ *ctl:/a\        ctl2:'
    sed -e "$backup" "$lab/site/inventory/hosts.yml"
    [[ " ${hosts[*]} " != *" login01 "* ]] || printf '    slurm_login:\n      hosts:\n        login01:\n'
}

# write_site STAND_INS
write_site() {
    local file known_hosts=UserKnownHostsFile=$site/.lab/known_hosts is_new=''
    [[ -d $site ]] || is_new=yes
    mkdir -p "$site/.lab"
    touch "$site/.lab/files" "$site/.lab/folders" ${is_new:+"$site/.lab/made-the-folder"}
    write_keys
    for file in site.yml license.json; do
        add_site_file "$file" <"$lab/site/$file"
    done
    inventory | add_site_file inventory/hosts.yml
    for file in "$1"/client-libraries/* "$1/server-image.tar"; do
        add_site_file "${file#"$1"/}" <"$file"
    done
    # A blank needs one pair of quotes for the splitting into arguments, and one for ssh.
    [[ $site != *[[:space:]]* ]] || known_hosts="''UserKnownHostsFile=\"$site/.lab/known_hosts\"''"
    add_site_file inventory/group_vars/all.yml <<END
ansible_user: admin
ansible_ssh_private_key_file: '$site/.lab/id_ed25519'
ansible_ssh_common_args: '-F none -o $known_hosts'

wooly_license_file: license.json
wooly_client_source: client-libraries
wooly_server_archive: server-image.tar
wooly_sanity_user: user1
END
}

remove_site() {
    [[ -f $site/.lab/files ]] || return 0
    local digest path is_ours=''
    while read -r digest path; do
        if [[ -f $site/$path && $(sha256sum <"$site/$path") == "$digest"* ]]; then
            rm "$site/$path"
        fi
    done <"$site/.lab/files"
    tac "$site/.lab/folders" | while read -r path; do
        [[ ! -d $site/$path ]] || rmdir --ignore-fail-on-non-empty "$site/$path"
    done
    [[ ! -f $site/.lab/made-the-folder ]] || is_ours=yes
    rm -r "$site/.lab"
    [[ -z $is_ours ]] || rmdir --ignore-fail-on-non-empty "$site"
}
