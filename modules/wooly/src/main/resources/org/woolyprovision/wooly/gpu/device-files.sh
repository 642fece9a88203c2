#!/bin/sh
# Prints "UUID FILE" for each GPU, with " missing" after a file that is no device.
# Only the full report has the minor number, which names the file.
# It comes after outside-jobs.sh, and $1 is the seconds that it may take.
report=$(nvidia_smi "$1" -q -x) || exit
printf '%s\n' "$report" | tr -d ' \t' | {
    uuid='' minor=''
    while read -r line; do
        value=${line#*>}
        case $line in
        '<uuid>GPU-'*) uuid=${value%%<*} ;;
        '<minor_number>'*) minor=${value%%<*} ;;
        '</gpu>')
            case $minor in
            '' | *[!0-9]*) ;;
            *) echo "$uuid /dev/nvidia$minor$([ -c "/dev/nvidia$minor" ] || echo ' missing')" ;;
            esac
            uuid='' minor=''
            ;;
        esac
    done
}
