#!/bin/sh
# ssh-key.sh VERB FILE [ARGUMENT]...
#   show                    prints "exists=yes", "fingerprint=" and "public=", as far as there is a key
#   make USER OPTION...     makes the key, with the passphrase that is on standard input, and shows it
#   take-back FOLDER        removes the key, and FOLDER if that is named and then empty
verb=$1 file=$2
shift 2

make_key() {
    user=$(id -u -- "$1") && group=$(id -g -- "$1") || return
    shift
    work=$(mktemp -d) || return
    trap 'rm -rf "$work"' EXIT
    phrase=$(cat)
    # With no terminal to ask at, ssh-keygen reads the passphrase from its input.
    printf '%s\n%s\n' "$phrase" "$phrase" |
        SSH_ASKPASS_REQUIRE=never DISPLAY='' setsid -w ssh-keygen -q "$@" -f "$work/key" >"$work/said" 2>&1 || {
        cat "$work/said" >&2
        return 1
    }
    folder=$(dirname -- "$file")
    [ -d "$folder" ] || { mkdir -m 700 -- "$folder" && chown -h -- "$user:$group" "$folder"; } || return
    install -T -m 600 -o "$user" -g "$group" -- "$work/key" "$file" &&
        install -T -m 644 -o "$user" -g "$group" -- "$work/key.pub" "$file.pub"
}

case $verb in
    make) make_key "$@" || exit ;;
    take-back)
        rm -f -- "$file" "$file.pub" || exit
        [ ! -d "$1" ] || rmdir --ignore-fail-on-non-empty -- "$1"
        exit
        ;;
esac
if [ -e "$file" ] || [ -e "$file.pub" ]; then
    echo exists=yes
    printf 'fingerprint=%s\n' "$(ssh-keygen -l -f "$file" 2>&1 | head -n 1)"
    [ ! -f "$file.pub" ] || printf 'public=%s\n' "$(head -n 1 -- "$file.pub")"
fi
