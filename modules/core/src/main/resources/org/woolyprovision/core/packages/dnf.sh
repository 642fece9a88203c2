#!/bin/sh
# dnf.sh VERB ROOT ARGUMENT...
#   installed                           prints each package's name, epoch, version, release and architecture
#   providers CAPABILITY                prints the names of the installed packages that provide it
#   run ARGUMENT...                     runs dnf
#   restore BACK ASKED NEW OPTION...    installs BACK, and removes NEW, or only ASKED if others need NEW
# shellcheck disable=SC2086 # The lists are to be split.
set -f
export LC_ALL=C.UTF-8 LANGUAGE=
verb=$1 root=$2
shift 2

run() {
    [ "$root" = / ] || set -- --installroot="$root" "$@"
    dnf --color=never "$@"
}

# Prints those of the packages $1 that are installed, and fails if others need them.
removable() {
    there=''
    for each in $1; do
        ! rpm --root="$root" --quiet --query -- "$each" || there="$there $each"
    done
    [ -z "$there" ] || rpm --root="$root" --erase --test -- $there 2>&1 || return
    echo "$there"
}

restore() {
    back=$1 asked=$2 new=$3
    shift 3
    [ -z "$back" ] || run "$@" --assumeyes --allowerasing --setopt=obsoletes=False install $back || return
    if ! going=$(removable "$new") && ! going=$(removable "$asked"); then
        printf 'other packages need what this run installed; remove them first:\n%s\n' "$going" >&2
        return 1
    fi
    [ -z "$going" ] || run "$@" --assumeyes --setopt=clean_requirements_on_remove=False remove $going
}

if [ "$verb" != installed ]; then
    case $(readlink -f "$(command -v dnf)") in
        '' | */dnf5)
            echo "the host has no dnf 4; dnf5 and yum 3 are not supported, so run them with \"command\"" >&2
            exit 127
            ;;
    esac
fi
case $verb in
    installed) rpm --root="$root" --query --all --queryformat '%{NAME} %{EPOCHNUM} %{VERSION} %{RELEASE} %{ARCH}\n' ;;
    providers)
        case $1 in
            *[\<=\>]*) run --quiet repoquery --installed --queryformat '%{name}' --whatprovides "$1" ;;
            *) ! names=$(rpm --root="$root" --query --queryformat '%{NAME}\n' --whatprovides "$1") || echo "$names" ;;
        esac
        ;;
    run) run "$@" ;;
    restore) restore "$@" ;;
esac
