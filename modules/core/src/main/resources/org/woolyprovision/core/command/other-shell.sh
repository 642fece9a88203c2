#!/bin/sh
# Has the shell $1 run the text in PROVISION_SCRIPT, which so stays out of every process's arguments.
# shellcheck disable=SC2016 # It is the other shell that expands it.
exec "$1" -c 'eval "unset PROVISION_SCRIPT; $PROVISION_SCRIPT"'
