# shellcheck shell=sh
# What sudo runs, with the mark as its argument. The lines are joined with blanks, to keep sudo's log readable.
# Variables have braces, or the shell that sudo's -i and -s put in between would expand them.
unset LANGUAGE;
# The login folder may be closed to this user, or on NFS that squashes root.
[ -x . ] || cd / || exit;
echo "${1} elevated";
# Input is dropped up to the mark, so a password that sudo did not read can never run as a command.
while read -r line; do [ "${line}" = "${1}" ] && exec /bin/sh; done
