#!/bin/sh
# Prints facts as name=value lines, then a NUL, then the environment with a NUL after each variable.
distribution() {
    for file in /etc/os-release /usr/lib/os-release; do
        if [ -r "$file" ]; then
            # shellcheck disable=SC1090 # The file is made to be read this way.
            . "$file"
            break
        fi
    done
    # Debian gives its point release only here.
    if [ "${ID:-}" = debian ] && read -r point </etc/debian_version; then
        case $point in [0-9]*) VERSION_ID=$point ;; esac
    fi
    case ${VERSION:-} in *\(*\)*) release=${VERSION#*\(} ;; *) release= ;; esac
    echo "id=${ID:-linux}"
    echo "id_like=${ID_LIKE:-}"
    echo "distribution_version=${VERSION_ID:-NA}"
    echo "distribution_release=${VERSION_CODENAME:-${release%%\)*}}"
}

hardware() {
    while read -r name kibibytes _; do
        case $name in
            MemTotal:) echo "memtotal_mb=$((kibibytes / 1024))" ;;
            MemFree:) echo "memfree_mb=$((kibibytes / 1024))" ;;
            SwapTotal:) echo "swaptotal_mb=$((kibibytes / 1024))" ;;
            SwapFree:) echo "swapfree_mb=$((kibibytes / 1024))" ;;
        esac
    done </proc/meminfo
    threads=$(getconf _NPROCESSORS_ONLN || nproc --all)
    echo "processor_vcpus=$threads"
    echo "processor_nproc=$(unset OMP_NUM_THREADS OMP_THREAD_LIMIT && nproc)"
    sockets=$(sort -u /sys/devices/system/cpu/cpu*/topology/physical_package_id | wc -l)
    cores=$(sort -u /sys/devices/system/cpu/cpu*/topology/thread_siblings_list | wc -l)
    if [ "$sockets" -gt 0 ] && [ "$cores" -gt 0 ]; then
        echo "processor_count=$sockets"
        echo "processor_cores=$((cores / sockets))"
        echo "processor_threads_per_core=$((threads / cores))"
    fi
}

managers() {
    if [ -d /run/systemd/system ]; then echo service_mgr=systemd; else echo service_mgr=service; fi
    if command -v apt-get >/dev/null && [ -f /etc/debian_version ]; then
        echo pkg_mgr=apt
        return
    fi
    for manager in dnf5 dnf yum zypper pacman apk unknown; do
        if command -v "$manager" >/dev/null; then break; fi
    done
    echo "pkg_mgr=$manager"
}

account() {
    echo "user_uid=$(id -u)"
    echo "user_gid=$(id -g)"
    getent passwd "$(id -u)" | while IFS=: read -r name _ _ _ _ folder shell; do
        printf 'user_id=%s\nuser_dir=%s\nuser_shell=%s\n' "$name" "$folder" "$shell"
    done
}

# Each in a subshell, so that the environment is printed as it was.
(distribution)
(hardware) 2>/dev/null
(managers)
(account)
echo "system=$(uname -s)"
echo "kernel=$(uname -r)"
echo "machine=$(uname -m)"
echo "nodename=$(uname -n)"
echo "fqdn=$(timeout 5 hostname -f 2>/dev/null || uname -n)"
printf '\0'
env -0
