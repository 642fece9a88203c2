# shellcheck shell=sh
# take_back MARK:PATH...: removes what an archive added, each folder after what it holds. A file that no longer has its
# mark has been changed since, and stays; so does a folder that holds anything else. Uses crc.sh.
take_back() {
    kept=0
    for item; do
        path=${item#*:}
        if [ "${item%%:*}" = folder ] && [ -d "$path" ] && [ ! -L "$path" ] && [ ! -w "$path" ]; then
            chmod u+w -- "$path"
        fi
    done
    for item; do
        mark=${item%%:*} path=${item#*:} parent=${item#*:}
        parent=${parent%/*}
        # A folder on the way may have been replaced by a link.
        cd -P -- "${parent:-/}" 2>/dev/null || continue
        [ "$PWD" = "${parent:-/}" ] || continue
        name=./${path##*/}
        [ -e "$name" ] || [ -L "$name" ] || continue
        case $mark in
            folder) rmdir -- "$name" 2>/dev/null; continue ;;
            other) [ -L "$name" ] || { [ ! -f "$name" ] && [ ! -d "$name" ]; } ;;
            crc*) [ -f "$name" ] && [ "crc$(crc "$name")" = "$mark" ] ;;
            *) [ "$(stat -c '%s %Y' -- "$name")" = "$mark" ] ;;
        esac && rm -f -- "$name" && continue
        kept=$((kept + 1))
        [ "$kept" -gt 10 ] || echo "$path stays, since it has been changed after it was unpacked" >&2
    done
    [ "$kept" -eq 0 ]
}
