# shellcheck shell=bash disable=SC2154 # keeper.sh and state.sh set the variables
# Where a host's Slurm files and commands are, and how it comes by them.

# share ROOT HOST NAME PATH: the first host's folder becomes everyone's. Only controllers may write, as under root squash.
share() {
    local folder=$state/disks/shared/$3 access=ro
    mkdir -p "$1$4" "${folder%/*}"
    [[ -d $folder ]] || cp -a "$1$4" "$folder"
    [[ $2 != ctl* ]] || access=rw
    mount --bind -o "$access" "$folder" "$1$4"
}

# override_unit ROOT UNIT, with the settings on standard input.
override_unit() {
    mkdir -p "$1/etc/systemd/system/$2.service.d"
    cat - <(printf '[Unit]\nConditionPathExists=\n') >"$1/etc/systemd/system/$2.service.d/layout.conf"
}

# add_backup ROOT HOST
add_backup() {
    sed -i '/^SlurmctldHost=/a SlurmctldHost=ctl2\nSlurmctldTimeout=10' "$1/etc/slurm/slurm.conf"
    [[ $2 != ctl* ]] || share "$1" "$2" state /var/lib/slurm/slurmctld
}

# make_configless ROOT HOST
make_configless() {
    local servers=ctl
    [[ $2 == ctl* ]] || rm -r "$1"/etc/slurm/*
    case $2 in
        ctl*) sed -i '/^SlurmUser=/i SlurmctldParameters=enable_configless' "$1/etc/slurm/slurm.conf" ;;
        login*)
            copy_tree "$lab/dns" "$1"
            ln -s ../lab-dns.service "$1/etc/systemd/system/multi-user.target.wants/"
            ;;
        *)
            # 22.05 takes only one.
            [[ $suite == bookworm || " ${hosts[*]} " != *" ctl2 "* ]] || servers+=,ctl2
            echo "SLURMD_OPTIONS='--conf-server $servers'" >"$1/etc/default/slurmd"
            # Without the controller, slurmd exits.
            printf '[Service]\nRestart=on-failure\nRestartSec=0.3\n[Unit]\nStartLimitIntervalSec=0\n' | override_unit "$1" slurmd
            ;;
    esac
}

# make_hyperpod ROOT HOST
make_hyperpod() {
    local program host name nodes=() lines='' conf=/opt/slurm/etc/slurm.conf
    mkdir -p "$1"/opt/slurm/{bin,sbin,libexec}
    mv "$1/etc/slurm" "$1/opt/slurm/etc"
    # Debian's build looks in /etc/slurm. The wrappers and the units' variable stand for a build that looks here.
    while read -r program; do
        mv "$1$program" "$1/opt/slurm/libexec/"
        # shellcheck disable=SC2016 # the wrapper expands these
        printf '#!/bin/sh\nSLURM_CONF=${SLURM_CONF:-%s} exec /opt/slurm/libexec/%s "$@"\n' "$conf" "${program##*/}" |
            install -m 755 /dev/stdin "$1/opt/slurm/bin/${program##*/}"
    done < <(grep ^/usr/bin/ "$1/var/lib/dpkg/info/slurm-client.list")
    # shellcheck disable=SC2016 # the login shell expands it
    echo 'PATH=/opt/slurm/bin:$PATH' >"$1/etc/profile.d/slurm.sh"
    for program in slurmd slurmctld; do
        mv "$1/usr/sbin/$program-wlm" "$1/opt/slurm/sbin/$program"
        rm "$1/usr/sbin/$program"
        {
            printf '[Service]\nEnvironment=SLURM_CONF=%s\nExecStart=\n' "$conf"
            sed -n 's,^ExecStart=/usr/,ExecStart=/opt/slurm/,p' "$1/lib/systemd/system/$program.service"
        } | override_unit "$1" "$program"
    done
    for host in gpu01 gpu02 cpu01; do
        name=$(host_name "$host")
        nodes+=("$name")
        lines+="NodeName=$name NodeHostname=$name NodeAddr=${addresses[$host]} "
        [[ $host == gpu* ]] && lines+='CPUs=8 RealMemory=64000\n' || lines+='CPUs=4 RealMemory=16000\n'
    done
    sed -i -e '/^NodeName=cpu/d' -e "s/^NodeName=gpu.*/${lines%\\n}/" \
        -e "/^PartitionName=/s/Nodes=[^ ]*/Nodes=$(IFS=, && echo "${nodes[*]}")/" "$1$conf"
    share "$1" "$2" etc /opt/slurm/etc
}

# lay_out ROOT HOST
lay_out() {
    [[ " ${hosts[*]} " != *" ctl2 "* ]] || add_backup "$@"
    [[ $layout == copied ]] || sed -i '/^# Every host has its own copy/d' "$1/etc/slurm/slurm.conf"
    case $layout in
        shared) share "$1" "$2" etc /etc/slurm ;;
        configless) make_configless "$@" ;;
        hyperpod) make_hyperpod "$@" ;;
    esac
}
