#!/bin/sh
# Prints a state folder's format, its pruned runs and the small files of some runs, with NULs between; nothing if
# there is no journal.
# Usage: FOLDER COUNT [ID...], for the newest COUNT runs and those named.
export LC_ALL=C
if ! said=$(ls -d -- "$1/runs" 2>&1); then
    case $said in *'No such file'*) exit 0 ;; esac
    echo "$said" >&2
    exit 1
fi
cd -- "$1/runs" || exit
count=$2
shift 2
head -c 100 ../format
printf '\000'
[ ! -e ../pruned ] || cat ../pruned || exit
printf '\000'
{
    printf '%s\n' * | tail -n "$count"
    printf '%s\n' "$@"
} | {
    while IFS='' read -r id; do
        [ -z "$id" ] || printf '%s\000' "./$id"/*.json "./$id"/*.end "./$id"/[0-9]*.undone
    done
    printf '%s\000' ./*/run.undone
} | grep -zvF '*' | xargs -0 -r tail -v -n +1 --
