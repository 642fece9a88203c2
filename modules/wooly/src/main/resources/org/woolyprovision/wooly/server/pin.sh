#!/bin/sh
# Gives image $2 the name $3, which no pull can move. $1 says where the image comes from.
set -e
case $1 in
archive) docker load --quiet ;;
registry) docker pull --quiet "$2" ;;
anywhere) docker image inspect "$2" >/dev/null 2>&1 || docker pull --quiet "$2" ;;
esac
docker tag "$2" "$3"
