# shellcheck shell=sh
# Takes back one journal entry: PATH (restore COPY | remove | attributes OWNERSHIP MODE)
set -e
case $2 in
  restore)
    rm -f -- "$1"
    cp -aT -- "$3" "$1"
    ;;
  remove)
    rm -df -- "$1"
    ;;
  attributes)
    chown -h -- "$3" "$1"
    [ -L "$1" ] || chmod -- "$4" "$1"
    ;;
esac
