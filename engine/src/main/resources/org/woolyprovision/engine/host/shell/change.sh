# shellcheck shell=sh
# The steps of a change to a path. Statuses from 90 up are listed in Reply.java.

staging=''

# stage FOLDER: makes a private folder beside the target, and works inside it, where nobody else can swap a name.
stage() {
  staging=$1
  # One that is there already was left by a run that was killed.
  if [ -e "$1" ] || [ -L "$1" ] || [ -e "$1.new" ] || [ -L "$1.new" ]; then rm -rf -- "$1" "$1.new" || return; fi
  mkdir -m 700 -- "$1" && cd -P -- "$1" || return
  [ "$PWD" = "$1" ] || return 90
  # shellcheck disable=SC3067 # Every sh on Linux has -O.
  if [ ! -O . ]; then
    echo "the staging folder $1 belongs to another user"
    return 1
  fi
}

unstage() {
  [ -n "$staging" ] || return 0
  cd / && rm -rf -- "$staging" "$staging.new"
  staging=''
}

# receive FILE CHECKSUM: takes all of the payload off the input, even if the disk fills.
receive() {
  true >"$1" || return
  size=$pending pending=0
  if [ "$size" -gt 1048576 ]; then
    head -c "$size" <&3 | {
      cat >"$1" || {
        cat >/dev/null
        exit 1
      }
    } || return
  elif [ "$size" -gt 0 ]; then
    # One block is read whole before any of it is written.
    dd "bs=$size" count=1 iflag=fullblock status=none <&3 >"$1" || return
  fi
  [ "$(sha256sum <"$1")" = "$2  -" ] || return 91
}

# inherit OLD NEW: owner, mode, ACLs, extended attributes and SELinux label.
inherit() {
  cp --attributes-only -PT --preserve=all --no-preserve=timestamps,links -- "$1" "$2" && [ ! -L "$2" ]
}

# fetch_copy COPY STAGED CHECKSUM KEPT: a file, link or tree from the journal, with "all" or only its "timestamps".
fetch_copy() {
  if [ "$4" = all ]; then cp -aT -- "$1" "$2"; else cp -PT --preserve="$4" -- "$1" "$2"; fi || return
  [ -z "$3" ] || [ "$(sha256sum <"$2")" = "$3  -" ] || return 91
}

# copy_in SOURCE STAGED CHECKSUM: the content and the times of a file, and nothing else.
copy_in() {
  content "$1" >"$2" || return
  [ "$(sha256sum <"$2")" = "$3  -" ] || return 91
  touch -r "$1" -- "$2"
}

# flush_copy STAGED
flush_copy() {
  if [ -f "$1" ] && [ ! -L "$1" ]; then flush "$1"; else sync -f .; fi
}

# set_attributes PATH OWNERSHIP MODE: either may be empty. The mode comes last, since chown clears set-id bits.
set_attributes() {
  [ -z "$2" ] || chown -h -- "$2" "$1" || return
  [ -z "$3" ] || chmod -- "$3" "$1"
}

# amend ./NAME OWNERSHIP MODE, under "at": set_attributes for a file or a folder. chmod follows links, so where another
# user could swap one in, it is given the open file, once that is seen to have the name.
amend() {
  if [ -z "$3" ] || ! root_among_others || [ ! -d /proc/self/fd ]; then
    set_attributes "$@"
    return
  fi
  exec 4<"$1"
  [ "$(readlink -n /proc/self/fd/4 && echo .)" = "${PWD%/}/${1#./}." ] || return 90
  [ -z "$2" ] || chown -- "$2" /proc/self/fd/4 || return
  chmod -- "$3" /proc/self/fd/4
}

# Whether this is root, in a folder that somebody else may write in.
root_among_others() {
  # shellcheck disable=SC2154 # serve.sh sets it.
  case $accounts in uid=0[!0-9]*) ;; *) return 1 ;; esac
  case $(stat -c %u%A .) in 0d????-??-?) return 1 ;; esac
}

flush() {
  if [ -r "$1" ]; then sync -- "$1"; else sync; fi
}

# expect PATH STATE...: a state is absent, directory, other, link, link:TARGET, file, or file:CHECKSUM.
expect() {
  path=$1 detail=''
  shift
  if [ -L "$path" ]; then
    kind='link' detail=$(readlink -- "$path")
  elif [ -f "$path" ]; then
    kind='file'
    case $* in *file:*) detail=$(sha256sum <"$path") || return ;; esac
    detail=${detail%% *}
  elif [ -d "$path" ]; then
    kind=directory
  elif [ -e "$path" ]; then
    kind=other
  else
    kind=absent
  fi
  for state; do
    case $state in "$kind" | "$kind:$detail") return 0 ;; esac
  done
  return 90
}

# surface STAGED: the folder goes before the target changes. Whatever a killed shell leaves is then beside a target that
# is still to be written, so the next run is sure to come by.
surface() {
  mv -T -- "$1" "$staging.new" && cd / && rm -rf -- "$staging"
}

# land TARGET: a new name gets the SELinux label that the policy has for it.
land() {
  if [ -e "$1" ]; then mv -fT -- "$staging.new" "$1"; else mv -fTZ -- "$staging.new" "$1"; fi && staging=''
}

# land_or_overwrite TARGET: nothing can be renamed over a mount point, so such a file is written in place.
land_or_overwrite() {
  if refusal=$(land "$1" 2>&1); then
    staging=''
    return 0
  fi
  case $refusal in
    *'resource busy'*) cat -- "$staging.new" >"$1" && inherit "$staging.new" "$1" && flush "$1" && unstage ;;
    *) printf '%s\n' "$refusal" && return 1 ;;
  esac
}

# make_hard_link SOURCE STAGED: SOURCE is looked up once more, in case a link led elsewhere.
make_hard_link() {
  ln -PT -- "$1" "$2" || return
  [ "$(at "$1" inode)" = "$(inode "$2")" ] || return 90
}

inode() {
  stat -c %d:%i -- "$1"
}

# make_link TARGET PATH
make_link() {
  ln -sT -- "$1" "$2"
}

# make_directory ./NAME OWNERSHIP MODE, under "at". On a shared file system another host may get there first.
make_directory() {
  if mkdir ${3:+-m "$3"} -- "$1"; then
    set_attributes "$1" "$2" '' && return
    rmdir -- "$1"
    return 1
  fi
  [ -d "$1" ] && [ ! -L "$1" ] && amend "$@"
}

remove() {
  rm -rf --one-file-system -- "$1"
}

# The change is made by now, so a file system that cannot flush a folder does not fail it.
flush_folder() {
  flush "$1" 2>/dev/null || :
}
