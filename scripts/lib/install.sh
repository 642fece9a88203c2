# shellcheck shell=bash
# Installs what a Debian or Ubuntu machine lacks. Source it; it prints only to standard error.

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "error: this step needs root, and there is no sudo. Run it as root: $*" >&2
        return 1
    fi
}

refresh_package_lists() {
    [[ -z ${package_lists_are_fresh:-} ]] || return 0
    # One broken third-party source fails the update, but does not stand in the way of Debian's packages.
    as_root apt-get -qq update >&2 || echo "warning: apt-get update failed; trying the lists at hand." >&2
    package_lists_are_fresh=yes
}

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "error: these are missing, and this machine has no apt-get. Install their equivalents: $*" >&2
        return 1
    fi
    echo "Installing $*" >&2
    refresh_package_lists
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq -y -o DPkg::Lock::Timeout=300 install --no-install-recommends "$@" >&2 </dev/null
}

# install_missing PROOF=PACKAGE...: a proof is a command's name or a file's absolute path.
install_missing() {
    local need proof missing=()
    for need; do
        proof=${need%%=*}
        if [[ $proof == /* && -e $proof ]] || PATH=$PATH:/usr/sbin:/sbin command -v "$proof" >/dev/null; then
            continue
        fi
        missing+=("${need#*=}")
    done
    ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

# Exports JAVA_HOME, and puts it first on the path, if this machine has a JDK of version 17 or newer.
select_jdk() {
    local compiler version
    for compiler in "${JAVA_HOME:+$JAVA_HOME/bin/javac}" "$(command -v javac)" /usr/lib/jvm/*/bin/javac; do
        [[ -x $compiler ]] || continue
        compiler=$(readlink -f "$compiler")
        version=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "${compiler%/bin/javac}/release" 2>/dev/null) || continue
        if ((${version:-0} >= 17)); then
            export JAVA_HOME=${compiler%/bin/javac}
            PATH=$JAVA_HOME/bin:$PATH
            return 0
        fi
    done
    return 1
}

# A JDK and Maven.
install_build_tools() {
    if ! select_jdk; then
        local jdk=openjdk-17-jdk-headless
        if command -v apt-get >/dev/null; then
            refresh_package_lists
            # Debian 13 has no JDK 17, and its default is newer.
            apt-get -qq --simulate install "$jdk" >/dev/null 2>&1 || jdk=default-jdk-headless
            # Its package fails to configure where manual pages were stripped.
            as_root mkdir -p /usr/share/man/man1
        fi
        install_packages "$jdk" && select_jdk || return 1
    fi
    install_missing mvn=maven
}

install_lab_tools() {
    install_missing mmdebstrap=mmdebstrap /usr/share/keyrings/debian-archive-keyring.gpg=debian-archive-keyring \
        gpg=gpg gcc=gcc /usr/include/stdio.h=libc6-dev ip=iproute2 ssh-keygen=openssh-client \
        unshare=util-linux setpriv=util-linux mount=mount
}

# Tests start an sshd of their own on loopback. The package would also open this machine's port 22.
install_sshd_without_service() {
    [[ ! -x /usr/sbin/sshd ]] || return 0
    local marker=/etc/ssh/sshd_not_to_be_run
    as_root install -D -m 644 /dev/null "$marker" && install_packages openssh-server || return 1
    # Without systemctl the marker stays, and keeps the service off.
    if command -v systemctl >/dev/null && as_root systemctl --quiet disable ssh.service ssh.socket >&2; then
        as_root rm "$marker"
    fi
}
