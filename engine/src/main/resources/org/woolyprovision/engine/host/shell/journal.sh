# shellcheck shell=sh
# The state folder. Statuses from 90 up are listed in Reply.java.

# lock DESCRIPTOR FOLDER USER_ID HOLDER FORMAT: prints the folder's format, or else who holds the lock.
lock() {
  # shellcheck disable=SC2174 # Only the last folder is private.
  [ -d "$2" ] || mkdir -p -m 700 -- "$2" || return
  for owner in $(stat -c %u -- "$2" "$2/."); do
    case $owner in 0 | "$3" | "${SUDO_UID-}") ;; *) return 94 ;; esac
  done
  eval "command exec $1>>\"\$2/lock\"" || return
  flock -w 1 "$1" || {
    status=$?
    unlock "$1"
    [ "$status" -eq 1 ] || return "$status"
    head -c 1000 -- "$2/lock"
    return 92
  }
  printf '%s\n' "$4" >"$2/lock" || return
  [ -e "$2/format" ] || store "$2/format" "$5" || return
  head -c 100 -- "$2/format"
}

unlock() {
  eval "exec $1>&-"
}

# store FILE LINE: replaces a file as a whole.
store() {
  printf '%s\n' "$2" >"$1.new" && sync -- "$1.new" && mv -fT -- "$1.new" "$1" && sync -- "${1%/*}" && return
  rm -f -- "$1.new"
  return 93
}

discard() {
  rm -f -- "$1" && sync -- "${1%/*}"
}

# begin_run FOLDER HEADER
begin_run() {
  if [ -e "$1/run.json" ]; then
    echo "$1 holds the journal of another run"
    return 1
  fi
  # shellcheck disable=SC2174 # Only the last folder is private.
  mkdir -p -m 700 -- "$1" && store "$1/run.json" "$2" && sync -- "${1%/*}" "${1%/*/*}"
}

# record STEM ENTRY OLD: writes STEM.json, and a copy of the path OLD, unless that is empty, as STEM.old.
record() {
  keep_old "$1.old" "$3" && printf '%s\n' "$2" >"$1.json" && sync -- "$1.json" "${1%/*}" && return
  rm -rf -- "$1.old" "$1.json"
  return 93
}

keep_old() {
  [ -n "$2" ] || return 0
  cp -aT -- "$2" "$1" || return
  if [ -L "$1" ]; then
    return 0
  elif [ -f "$1" ]; then
    sync -- "$1"
  elif [ -d "$1" ]; then
    sync -f -- "${1%/*}"
  fi
}

# mark STEM WORD: says how a recorded step ended. An entry with no mark may or may not have taken effect.
mark() {
  if [ -e "$1.json" ]; then { echo "$2" >"$1.end"; } 2>/dev/null; fi
  return 0
}

# note_latest STEM FILE: gives an entry a second name, by which drift finds it. The change is made, so this cannot fail it.
note_latest() {
  { [ -d "${2%/*}" ] || mkdir -- "${2%/*}"; } 2>/dev/null
  ln -fT -- "$1.json" "$2" 2>/dev/null
  return 0
}
