#!/bin/sh
# Gives the path $1 the time of access $2 and of modification $3. Each is "keep", "now" or an ISO 8601 time.
folder=${1%/*}
cd -P -- "${folder:-/}" || exit
if [ "$PWD" != "${folder:-/}" ]; then
  echo "a link has taken the place of a folder on its way" >&2
  exit 1
fi
set -- "./${1##*/}" "$2" "$3"
# Both to now is the one thing that a user may do to another's file that they can write.
if [ "$2 $3" = "now now" ]; then exec touch -ch -- "$1"; fi
[ "$2" = keep ] || touch -cha -d "$2" -- "$1" || exit
[ "$3" = keep ] || touch -chm -d "$3" -- "$1"
