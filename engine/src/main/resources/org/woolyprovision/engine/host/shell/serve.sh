# shellcheck shell=sh
# The loop that answers the engine. A request is a line "KEY TOKEN SIZE", a line of calls to the functions in the files
# beside this one, and SIZE bytes of payload. The reply is whatever the calls print, then TOKEN and their status.
#
# A shell reads ahead while it parses, but "read" takes no more than its line, so the payload stays where it is. A line
# without KEY ends the shell: file content is never run, whatever has gone wrong.
#
# Descriptors: 3 is the engine's input, 4 to 6 belong to command.sh, and 7 to 9 hold locks.
serve() {
  key=$1 token=$2 pending=0
  # Requests spell a line break as "$newline".
  newline=$(printf '\n.')
  newline=${newline%.}
  exec 3<&0 </dev/null 2>&1
  trap unstage EXIT
  trap 'exit 1' HUP INT TERM PIPE
  prepare
  introduce
  answer $?
  while read -r given token pending <&3 && [ "$given" = "$key" ] && IFS='' read -r request <&3; do
    eval "$request"
    answer $?
  done
}

answer() {
  [ "$pending" -eq 0 ] || head -c "$pending" <&3 >/dev/null
  conclude "$1" "$token"
}

# conclude STATUS TOKEN: ends a reply, or one of its parts.
conclude() {
  printf '\n%s %03d\n' "$2" "$1"
}

prepare() {
  # shellcheck disable=SC2034 # command.sh gives commands the folder and the locale of the login.
  login_folder=$PWD login_locale=${LC_ALL-}
  export LC_ALL=C PATH
  unset CDPATH
  accounts=$(id)
  case $accounts in
    uid=0[!0-9]*)
      for folder in /usr/local/sbin /usr/sbin /sbin; do
        case :$PATH: in *:"$folder":*) ;; *) PATH=$PATH:$folder ;; esac
      done
      ;;
  esac
}

introduce() {
  for program in cat cp dd head id sed sha256sum stat stdbuf sync timeout; do
    command -v "$program" >/dev/null || {
      printf '%s' "$program"
      return 1
    }
  done
  boot='' node='' home_is_writable=''
  { read -r boot </proc/sys/kernel/random/boot_id; } 2>/dev/null
  { read -r node </proc/sys/kernel/hostname; } 2>/dev/null
  [ ! -w "${HOME-}" ] || home_is_writable=yes
  printf '%s\000' "$boot" "$node" "$(stat -L -c %d:%i / /proc/self/ns/mnt 2>/dev/null)" "$accounts" "${HOME-}" \
    "$home_is_writable" "$PWD" "${XDG_STATE_HOME-}"
  umask
}
