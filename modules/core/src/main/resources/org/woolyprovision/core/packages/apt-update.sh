#!/bin/sh
# Updates apt's lists, in up to $1 tries with pauses of up to $2 seconds. It waits $3 seconds for another apt to finish.
export LC_ALL=C LANGUAGE=
tries=$1 pause=1 deadline=$(($(date +%s) + $3))
until said=$(apt-get --quiet update 2>&1); do
    case $said in
        *"Could not get lock"*)
            [ "$(date +%s)" -ge "$deadline" ] || { sleep 1 && continue; }
            tries=0
            ;;
        *"Permission denied"*) tries=0 ;;
    esac
    tries=$((tries - 1))
    if [ "$tries" -le 0 ]; then
        printf '%s\n' "$said" >&2
        exit 1
    fi
    sleep $((pause < $2 ? pause : $2))
    pause=$((pause < $2 ? pause * 2 : pause))
done
