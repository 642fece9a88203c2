#!/bin/sh
# label.sh compare|set PATH USER ROLE TYPE LEVEL. An empty part stays, and "_default" is the policy's.
# "compare" prints a line with the present label unless that is the wanted one.
action=$1 path=$2
shift 2

near=$path
while [ ! -e "$near" ] && [ ! -L "$near" ]; do near=$(dirname -- "$near"); done
# These file systems have one label, which is given when they are mounted.
case $(stat -f -c %T -- "$near" 2>/dev/null) in nfs* | fuse* | ramfs | msdos | vfat | v9fs | vboxsf) exit 0 ;; esac
if [ "$near" != "$path" ]; then
  echo
  exit 0
fi

present=$(stat -c %C -- "$path") || exit
case " $* " in *' _default '*) policy=$(matchpathcon -n -- "$path") || exit ;; *) policy='' ;; esac
wanted=''
for fields in 1 2 3 4-; do
  old=$(printf '%s\n' "$present" | cut -d: -f "$fields")
  part=$1
  shift
  [ "$part" != _default ] || part=$(printf '%s\n' "$policy" | cut -s -d: -f "$fields")
  [ -z "$old" ] || wanted=${wanted:+$wanted:}${part:-$old}
done
[ "$wanted" != "$present" ] || exit 0
if [ "$action" = set ]; then chcon -h -- "$wanted" "$path"; else printf '%s\n' "$present"; fi
