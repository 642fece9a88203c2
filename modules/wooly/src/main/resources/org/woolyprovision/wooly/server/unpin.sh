#!/bin/sh
# Takes the name $1 from its image. An image that a container still runs, and that has no other name, keeps it.
docker image inspect "$1" >/dev/null 2>&1 || exit 0
docker rmi "$1" || [ -n "$(docker ps --all --quiet --filter "ancestor=$1")" ]
