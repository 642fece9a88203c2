#!/bin/sh
# user.sh VERB NAME [ARGUMENT]... Unless it removes the user, it ends by printing the account as "key=value" lines.
#   show
#   add, modify, delete, age OPTION...   run useradd, usermod, userdel or chage
#   password                             sets the hash that is on standard input
#   make-home HOME SKELETON              drop-home HOME SKELETON takes that back
#   take-back HOME SKELETON OWN_GROUP    undoes add; HOME is empty if it was there before
#   bring-back GID GROUP OPTION...       undoes delete
PATH=$PATH:/usr/sbin:/sbin
export LC_ALL=C
verb=$1 name=$2
shift 2

setting() { sed -n "s/^$1[[:space:]]\{1,\}\([^[:space:]]*\).*/\1/p" /etc/login.defs 2>/dev/null | tail -n 1; }

# The hash stays on the host, and in no process's arguments.
show() {
    echo "own_group=$(setting USERGROUPS_ENAB)"
    entry=$(getent -- passwd "$name")
    case $? in
        0) ;;
        2)
            useradd -D 2>/dev/null
            return 0
            ;;
        *) return 1 ;;
    esac
    printf 'passwd=%s\n' "$name:x:${entry#*:*:}"
    gid=${entry#*:*:*:}
    printf 'primary=%s\n' "$(getent group "${gid%%:*}")"
    hash=${entry#*:}
    hash=${hash%%:*}
    if shadow=$(getent -- shadow "$name"); then
        printf 'aging=%s\n' "${shadow#*:*:*:}"
        shadow=${shadow#*:}
        [ "${#hash}" -gt 1 ] || hash=${shadow%%:*}
    fi
    case $hash in !*) echo locked=yes ;; esac
    while [ "${hash#!}" != "$hash" ]; do hash=${hash#!}; done
    echo "digest=$(printf %s "$hash" | sha256sum | cut -c 1-64)"
    getent group | grep -F -- "$name" | sed 's/^\([^:]*\):[^:]*:/group=\1:/'
}

make_home() {
    [ ! -e "$1" ] || return 0
    mode=$(setting HOME_MODE)
    mask=$(setting UMASK)
    (umask 022 && mkdir -p -- "$1") || return
    [ ! -d "$2" ] || cp -RP --preserve=mode,timestamps -- "$2/." "$1" || return
    chmod -- "${mode:-$(printf %o $((0777 & ~0${mask:-22})))}" "$1" &&
        chown -RhP -- "$(id -u -- "$name"):$(id -g -- "$name")" "$1"
}

# Removes what is still as the skeleton had it. All else is the user's work, and stays.
drop_home() (
    [ -d "$1" ] && [ ! -L "$1" ] || exit 0
    for model in "$2"/* "$2"/.[!.]* "$2"/..?*; do
        copy=$1/${model##*/}
        if [ -L "$model" ]; then
            [ "$(readlink -- "$model")" != "$(readlink -- "$copy")" ] || rm -f -- "$copy"
        elif [ -d "$model" ]; then
            drop_home "$copy" "$model"
        elif [ -f "$model" ] && [ -f "$copy" ] && [ "$(sha256sum <"$model")" = "$(sha256sum <"$copy")" ]; then
            rm -f -- "$copy"
        fi
    done
    rmdir --ignore-fail-on-non-empty -- "$1"
)

case $verb in
    add) useradd "$@" -- "$name" >&2 ;;
    modify) usermod "$@" -- "$name" >&2 ;;
    age) chage "$@" -- "$name" >&2 ;;
    delete) exec userdel "$@" -- "$name" ;;
    password) { printf %s: "$name" && cat && echo; } | chpasswd --encrypted >&2 ;;
    make-home) make_home "$1" "$2" ;;
    drop-home) drop_home "$1" "$2" ;;
    take-back)
        group=$(getent -- group "$name" | cut -d : -f 3)
        ! getent -- passwd "$name" >/dev/null || userdel -- "$name" || exit
        # userdel also removes a group of the same name that useradd did not make.
        if [ -z "$3" ] && [ -n "$group" ] && ! getent -- group "$name" >/dev/null; then
            groupadd --gid "$group" --non-unique -- "$name" || exit
        fi
        [ -s "/var/spool/mail/$name" ] || rm -f -- "/var/spool/mail/$name"
        [ -z "$1" ] || drop_home "$1" "$2"
        exit
        ;;
    bring-back)
        getent group "$1" >/dev/null || [ -z "$2" ] || groupadd --gid "$1" -- "$2" || exit
        shift 2
        getent -- passwd "$name" >/dev/null || useradd "$@" -- "$name"
        ;;
esac && show
