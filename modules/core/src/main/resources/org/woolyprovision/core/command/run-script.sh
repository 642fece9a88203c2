#!/bin/sh
# Keeps its input as a program called $1 while the text in PROVISION_SCRIPT runs, which has the program's path as $1.
provision_folder=$(mktemp -d) || exit
trap 'rm -rf -- "$provision_folder"' EXIT
trap 'exit 143' TERM
cat >"$provision_folder/$1" && chmod 700 -- "$provision_folder/$1" || exit
(
    set -- "$provision_folder/$1"
    eval "unset PROVISION_SCRIPT; $PROVISION_SCRIPT"
) </dev/null
