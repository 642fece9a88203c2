#!/bin/sh
# group.sh VERB NAME [OPTION]...
#   add, modify, delete   run groupadd, groupmod or groupdel; the first two then print "gid=NUMBER"
#   take-back             deletes the group if it is still there
#   bring-back GID USERS  makes it again
PATH=$PATH:/usr/sbin:/sbin
verb=$1 name=$2
shift 2
case $verb in
    add) groupadd "$@" -- "$name" ;;
    modify) groupmod "$@" -- "$name" ;;
    delete) exec groupdel "$@" -- "$name" ;;
    take-back)
        getent -- group "$name" >/dev/null || exit 0
        exec groupdel -- "$name"
        ;;
    bring-back)
        getent -- group "$name" >/dev/null || groupadd --gid "$1" --non-unique -- "$name" || exit
        [ -z "$2" ] || gpasswd --members "$2" -- "$name"
        ;;
esac || exit
echo "gid=$(getent -- group "$name" | cut -d : -f 3)"
