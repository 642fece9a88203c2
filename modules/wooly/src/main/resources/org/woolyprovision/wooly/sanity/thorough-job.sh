#!/bin/sh
# The batch script of verify --thorough. Its argument is "plain", or NAME:MIB for a pool job, which does the sanity
# job's sums and then keeps its share until it is released.
name=${1%:*}

if [ "$name" = plain ]; then
    found=$(env | sed -n -e 's/^\(WOOLYAI_[A-Z_]*\|LIB_WOOLY_PATH\)=.*/\1/p' -e 's/^\(LD_PRELOAD\)=.*\(wooly\|preload_dlopen\).*/\1/p' | sort | xargs)
    if [ -n "$found" ]; then
        echo "A job that did not set USE_WOOLY=1 was given $found. Check the task prolog, and any that it chains."
        exit 1
    fi
    touch plain.done
    exit
fi

if ! said=$(sh sums.sh "${1#*:}" 2>&1); then
    printf '%s\n' "$said"
    exit 1
fi
touch "$name.done"
while [ -e sums.sh ] && [ ! -e "$name.release" ]; do
    sleep 0.2
done
