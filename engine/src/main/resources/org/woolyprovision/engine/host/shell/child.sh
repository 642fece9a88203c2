# shellcheck shell=sh
# Becomes one command. Its arguments are set by a line before this text, so they are in no process's arguments:
#   FOLDER [NAME=VALUE]... -- (program WORD... | script TEXT WORD...)
# It is one block, because the shell must have read all of it before its input is replaced.
{
  exec <&6 6<&-
  [ -z "$1" ] || cd -- "$1" || exit 126
  shift
  while [ "$1" != -- ]; do
    export "${1?}"
    shift
  done
  if [ "$2" = program ]; then
    shift 2
    exec "$@"
  fi
  eval "shift 3; $3"
  exit
}
