#!/bin/sh
# Has runtime $1 take the name $2 from its image. An image that a container still runs, and that has no other name, keeps it.
"$1" image inspect "$2" >/dev/null 2>&1 || exit 0
"$1" rmi "$2" || [ -n "$("$1" ps --all --quiet --filter "ancestor=$2")" ]
