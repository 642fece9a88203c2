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
  clear_staging "$2/staging" 2>/dev/null
  head -c 100 -- "$2/format"
}

# note_staging LIST FOLDER: so that the next holder of the lock can remove the folder, if this shell is killed.
note_staging() {
  { printf '%s\n' "$2" >>"$1"; } 2>/dev/null
  return 0
}

clear_staging() {
  [ -e "$1" ] || return 0
  while IFS='' read -r path; do
    case $path in /*.wooly-provision-????????????????) clear_staged "$path" ;; esac
  done <"$1"
  rm -f -- "$1"
  return 0
}

clear_staged() {
  if [ -d "$1" ] || [ -e "$1.new" ] || [ -L "$1.new" ]; then rm -rf --one-file-system -- "$1" "$1.new"; fi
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

# keep_new STEM STAGED: for diffs and merges. Whoever reads the copy checks it, so it need not be flushed, or be there.
keep_new() {
  cp -PT -- "$2" "$1.new" 2>/dev/null || rm -f -- "$1.new"
  return 0
}

# mark_undone RUN STEM...: says which run has taken these steps back.
mark_undone() {
  undoer=$1
  shift
  for stem; do
    echo "$undoer" >"$stem.undone" || return 93
  done
  flush_folder "${1%/*}"
}

# run_sizes RUNS: prints each run's KiB and name.
run_sizes() (
  cd -- "$1" && du -sk -- *
)

# keep_original OLD PLACE ELSEWHERE: the first copy of a path stays. ELSEWHERE is for a path that was once a folder.
keep_original() {
  [ -f "$1" ] && [ ! -f "$2" ] || return 0
  if ! { mkdir -p -- "${2%/*}" && ln -T -- "$1" "$2"; } 2>/dev/null; then
    [ -f "$3" ] || ln -T -- "$1" "$3"
  fi
}

# drop_run STATE ID: a run is there whole or not at all, and only goes once its originals and its name are on disk.
drop_run() {
  printf '%s\n' "$2" >>"$1/pruned" && sync -f -- "$1" &&
    rm -rf -- "$1/trash" && mv -T -- "$1/runs/$2" "$1/trash" && rm -rf -- "$1/trash"
}
