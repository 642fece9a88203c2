# shellcheck shell=sh
# Reading files. Nothing here writes.

# probe LIMIT PATH...: describes everything on the way to each absolute PATH, through links.
# Prints "path, access, link target" for each, all ended by NUL; one more NUL; a line from stat for each, in the same
# order; then the checksums of the files of up to LIMIT bytes.
probe() {
  limit=$1
  shift
  asked=$# seen=//
  set -- "$@" /
  describe / ''
  for rest; do
    at='' links=0
    while [ -n "$rest" ] && [ "$links" -le 40 ]; do
      name=${rest%%/*}
      case $rest in */*) rest=${rest#*/} ;; *) rest='' ;; esac
      case $name in
        '' | .) continue ;;
        ..) at=${at%/*} && continue ;;
      esac
      path=$at/$name target=''
      [ ! -L "$path" ] || read_link "$path"
      case $seen in
        *"/$path//"*) ;;
        *)
          seen=$seen$path//
          set -- "$@" "$path"
          describe "$path" "$target"
          ;;
      esac
      case $target in
        '') if [ -d "$path" ]; then at=$path; else break; fi ;;
        /*) at='' rest=$target/$rest links=$((links + 1)) ;;
        *) rest=$target/$rest links=$((links + 1)) ;;
      esac
    done
  done
  shift "$asked"
  printf '\000'
  stat --printf '+%f %s %.9Y %h %u %g %d %i %.9X %.9Z %b %o %t %T %U/%G\n' -- "$@"
  [ "$limit" -lt 0 ] || checksum_small_files "$@" 2>/dev/null
  return 0
}

read_link() {
  if [ "$1" = /proc/self ]; then
    # readlink would name itself, and be gone before anyone looked.
    target=$$
  else
    target=$(readlink -n -- "$1" 2>/dev/null && echo .)
    target=${target%.}
  fi
}

describe() {
  access=''
  [ ! -r "$1" ] || access=r
  [ ! -w "$1" ] || access=${access}w
  [ ! -x "$1" ] || access=${access}x
  printf '%s\000' "$1" "$access" "$2"
}

checksum_small_files() {
  for path; do
    shift
    case $path in /proc/* | /sys/*) continue ;; esac
    if [ -f "$path" ] && [ ! -L "$path" ]; then set -- "$@" "$path"; fi
  done
  [ $# -gt 0 ] || return 0
  for found in $(stat -c %s:%.9X -- "$@"); do
    case $found in
      # A time of access in whole seconds was most likely set on purpose, and reading the file would move it.
      *.000000000) ;;
      *) [ "${found%:*}" -gt "$limit" ] || set -- "$@" "$1" ;;
    esac
    shift
  done
  [ $# -eq 0 ] || sha256sum -- "$@"
}

checksum() {
  sha256sum <"$1"
}

# at PATH FUNCTION ARGUMENT...: calls it from inside PATH's folder, with "./NAME" before the arguments. PATH had no link
# in its folders when it was read, and one that has taken a folder's place since is not followed.
at() (
  folder=${1%/*} name=./${1##*/} work=$2
  shift 2
  cd -P -- "${folder:-/}" || exit
  [ "$PWD" = "${folder:-/}" ] || exit 90
  "$work" "$name" "$@"
)

# content PATH [LIMIT]: never through a link.
content() {
  at "$1" print_file "${2-}"
}

print_file() {
  exec dd "if=$1" bs=128K iflag=nofollow,fullblock,count_bytes ${2:+"count=$2"} status=none
}

# list FOLDER: prints its names, each ended by NUL.
list() {
  # A pattern that cannot be read looks like one that matches nothing, so ls is asked first.
  ls -f -- "$1" >/dev/null || return
  for path in "${1%/}"/* "${1%/}"/.[!.]* "${1%/}"/..?*; do
    if [ -e "$path" ] || [ -L "$path" ]; then printf '%s\000' "${path##*/}"; fi
  done
}
