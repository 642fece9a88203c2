#!/bin/sh
# apt-change.sh MODE POLICY VERB ARGUMENT...
# MODE is --simulate or empty. POLICY is what policy-rc.d answers meanwhile, or empty to leave that alone.
#   get ARGUMENT...                        runs apt-get
#   deb FILES FORCE OPTION...              installs those files or URLs, one a line, whose version is not installed.
#                                          With FORCE, which holds dpkg's options, it overrides every check.
#   restore BACK AUTO ASKED NEW OPTION...  installs BACK, marks AUTO, and removes NEW, or only ASKED if others need NEW
# shellcheck disable=SC2086 # The lists are to be split.
set -f
export LC_ALL=C LANGUAGE='' DEBIAN_FRONTEND=noninteractive DEBIAN_PRIORITY=critical
PATH=$PATH:/usr/sbin:/sbin
mode=$1 policy=$2 verb=$3 work='' hook=/usr/sbin/policy-rc.d
shift 3

# Without Pattern-Only, apt reads an unknown name that has a "." or "+" as a regular expression.
get() { apt-get --yes $mode -o APT::Cmd::Pattern-Only=true "$@"; }

clean_up() {
    [ -z "$work" ] || rm -rf "$work"
    [ -n "$policy" ] || return 0
    rm -f $hook
    [ ! -e $hook.site ] || mv $hook.site $hook
}

# The hook answers only for our own children, so one that a crash leaves behind does no harm.
impose_policy() {
    [ ! -e $hook ] || grep -q WOOLY_PROVISION_POLICY $hook || mv $hook $hook.site || return
    export WOOLY_PROVISION_POLICY="$policy"
    trap clean_up EXIT
    cat >$hook <<'END' && chmod 755 $hook
#!/bin/sh
[ -z "$WOOLY_PROVISION_POLICY" ] || exit "$WOOLY_PROVISION_POLICY"
[ ! -x "$0.site" ] || exec "$0.site" "$@"
END
}

# shellcheck disable=SC2016 # These are dpkg's fields.
installed_version() { dpkg-query --show --showformat='${db:Status-Status} ${Version}\n' -- "$1" 2>/dev/null | sed -n 's/^installed //p'; }

fetch() {
    case $1 in
        *://*)
            if command -v curl >/dev/null; then
                curl --fail --silent --show-error --location --globoff --output "$2" --url "$1"
            else
                wget --no-verbose --output-document="$2" -- "$1"
            fi
            ;;
        *) source=$(readlink -ev -- "$1") && ln -s "$source" "$2" ;;
    esac
}

install_files() {
    list=$1 force=$2 files='' needs='' count=0
    shift 2
    trap clean_up EXIT
    work=$(mktemp -d) && chmod 755 "$work" && cd "$work" || return
    while IFS= read -r each; do
        count=$((count + 1))
        file=./$count.deb
        (cd "$OLDPWD" && fetch "$each" "$work/$file") || return
        # shellcheck disable=SC2016 # These are dpkg's fields.
        fields=$(dpkg-deb --show --showformat='${Package}:${Architecture} ${Version}' "$file") || return
        [ "$(installed_version "${fields% *}")" != "${fields#* }" ] || continue
        files="$files $file"
        for need in $(dpkg-deb --field "$file" Depends | sed -e 's/([^)]*)//g' -e 's/[,|]/ /g' -e 's/:any//g'); do
            [ -n "$(installed_version "$need")" ] || needs="$needs $need"
        done
        [ -z "$mode" ] || echo "Inst ${fields% *} (${fields#* } file [${fields#*:}])"
    done <<END
$list
END
    if [ -z "$files" ]; then
        return 0
    elif [ -z "$force" ]; then
        get "$@" install $files || return
        # Ansible installs by name what a file needs, so autoremove leaves that alone.
        for need in $needs; do
            [ -n "$mode" ] || [ -z "$(installed_version "$need")" ] || apt-mark manual "$need" || return
        done
    elif [ -z "$mode" ]; then
        dpkg $force --install $files
    fi
}

# Prints those of the packages $1 that are installed, and fails if removing them would take others too.
removable() {
    there=''
    for each in $1; do
        [ -z "$(installed_version "$each")" ] || there="$there $each"
    done
    for each in $(get --simulate remove $there | sed -n 's/^Remv \([^ ]*\).*/\1/p'); do
        case "$there " in *" $each "*) ;; *) echo "$each" && return 1 ;; esac
    done
    echo "$there"
}

restore() {
    back=$1 auto=$2 asked=$3 new=$4
    shift 4
    [ -z "$back" ] || get "$@" --allow-downgrades install $back || return
    [ -z "$auto" ] || apt-mark auto $auto || return
    if ! going=$(removable "$new") && ! going=$(removable "$asked"); then
        echo "$going needs what this run installed; remove it first" >&2
        return 1
    fi
    [ -z "$going" ] || get "$@" remove $going
}

trap 'exit 143' TERM HUP INT
[ -z "$policy" ] || impose_policy || exit
case $verb in
    get) get "$@" ;;
    deb) install_files "$@" ;;
    restore) restore "$@" ;;
esac
