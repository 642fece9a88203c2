# shellcheck shell=sh
# Running a command with no temporary file. Redirections are made with "exec" in subshells: any other kind leaves a
# hidden copy of the old descriptor, which a reader that outlives the command would hold open.

# run SECRET LIMIT SECONDS PROGRAM: gives the text PROGRAM to a new sh, with the payload as its input.
# Prints its output, "=SECRET" and a line break; its error output, likewise; then its status.
run() {
  secret=$1 limit=$2 seconds=$3 program=$4 size=$pending pending=0
  if [ "$size" -eq 0 ]; then
    capture
  else
    head -c "$size" <&3 | {
      capture
      cat >/dev/null
    }
  fi
}

# glance SECRET PROGRAM: as run, for one that ends by itself and prints little. Its error output is dropped.
glance() {
  (
    exec 6</dev/null 2>/dev/null 3<&- 7>&- 8>&- 9>&-
    cd -- "${login_folder-}" || cd / || exit
    eval "$2"
  )
  printf '=%s\n=%s\n%s' "$1" "$1" "$?"
}

capture() (
  exec 6<&0 </dev/null 4>&1 2>/dev/null 3<&- 7>&- 8>&- 9>&-
  status=$(
    exec 5>&1
    errors=$(
      (
        exec 3>&1
        supervise | (exec >&4 3>&- && relay)
      ) | relay
    )
    printf '%s\n' "$errors" >&4
  )
  printf '%s' "$status"
)

supervise() {
  exec 4>&-
  cd -- "${login_folder-}" || cd / || return
  if [ -n "${login_locale-}" ]; then LC_ALL=$login_locale; else unset LC_ALL; fi
  # timeout leads a process group, and signals all of it.
  printf '%s\n' "$program" | timeout -k 2 "$seconds" /bin/sh -s 2>&3 3>&- 5>&- &
  # So a signal that ends a local run does not reach the command, unless it is passed on.
  trap 'kill "$!"' TERM
  wait $!
  status=$?
  # timeout stops once its own child has gone, even if another process has ignored it.
  [ "$status" -ne 124 ] || kill -KILL "-$!"
  echo "$status" >&5
  echo "=$secret"
  echo "=$secret" >&3
}

# Copies up to LIMIT bytes, and stops at the mark rather than at the end of input, which a daemon may put off for ever.
# The part in the background throws away the rest, so that no writer blocks or dies of a broken pipe.
relay() {
  (
    exec 3<&0
    (
      exec <&3 3<&- 4>&- 5>&- 6<&-
      trap '' PIPE
      stdbuf -o0 head -c "$limit"
      echo "=$secret"
      exec cat >/dev/null
    ) &
    # The brackets keep the output of "ps" from holding the mark.
  ) | sed "/[=]$secret/q"
}
