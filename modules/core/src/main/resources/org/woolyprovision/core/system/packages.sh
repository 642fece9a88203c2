#!/bin/sh
# list             prints the package manager, then every name of every installed package
# providers NAME   prints the packages that provide NAME, unless it is a package itself
# install NAME..., remove NAME...
set -f
verb=$1
shift

apt_list() {
    # shellcheck disable=SC2016 # These are dpkg's fields.
    packages=$(dpkg-query --show --showformat='${db:Status-Status} ${Package} ${Package}:${Architecture}\n') || exit
    echo apt
    printf '%s\n' "$packages" | while read -r status names; do
        case $status in installed | triggers-*) echo "$names" ;; esac
    done
}

apt_providers() {
    [ -z "$(apt-cache -o APT::Cmd::Pattern-Only=true show -- "$1" 2>/dev/null)" ] || return 0
    # shellcheck disable=SC2016 # These are dpkg's fields.
    dpkg-query --show --showformat='${Package} ${Provides},\n' | while read -r package provides; do
        case " $provides" in *" $1"[,\ ]*) echo "$package" ;; esac
    done
}

if command -v apt-get >/dev/null && [ -f /etc/debian_version ]; then
    case $verb in
        list) apt_list ;;
        providers) apt_providers "$1" ;;
        # Without Pattern-Only, apt reads an unknown name that has a "." or "+" as a regular expression.
        *) DEBIAN_FRONTEND=noninteractive apt-get --yes --quiet -o APT::Cmd::Pattern-Only=true \
            -o DPkg::Lock::Timeout=60 -o Dpkg::Options::=--force-confdef -o Dpkg::Options::=--force-confold \
            "$verb" -- "$@" ;;
    esac
elif command -v dnf >/dev/null; then
    case $verb in
        list)
            echo dnf
            rpm --query --all --queryformat \
                '%{NAME} %{NAME}.%{ARCH} %{NAME}-%{VERSION} %{NAME}-%{VERSION}-%{RELEASE} %{NVRA}\n'
            ;;
        providers) if names=$(rpm --query --queryformat '%{NAME}\n' --whatprovides "$1"); then echo "$names"; fi ;;
        *) dnf --assumeyes --setopt=clean_requirements_on_remove=False "$verb" "$@" ;;
    esac
else
    echo "the host has neither apt nor dnf; install packages there with the command module" >&2
    exit 1
fi
