#!/bin/sh
# Prints what Slurm's files rely on here, as lines of a word and a name. Usage: PLUGIN_FOLDERS TASK_PROLOG DEVICE...
folders=$1 prolog=$2
shift 2
for device; do
    [ -e "$device" ] || printf 'missing %s\n' "$device"
done
for device in /dev/nvidia[0-9]*; do
    [ ! -c "$device" ] || echo "device $device"
done
# Root may run a file that jobs' users may not.
[ -z "$prolog" ] || [ -n "$(find -L "$prolog" -maxdepth 0 -type f -perm -0005 2>/dev/null)" ] || echo "unusable prolog"
IFS=:
for folder in $folders; do
    for plugin in "$folder"/gpu_*.so; do
        plugin=${plugin##*/gpu_}
        [ "$plugin" = '*.so' ] || printf 'plugin %s\n' "${plugin%.so}"
    done
done
