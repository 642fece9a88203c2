#!/bin/sh
# Prints the properties of the unit $1, and its Enablement. $2 is --user, --global or empty.
: "${XDG_RUNTIME_DIR:=/run/user/$(id -u)}"
export XDG_RUNTIME_DIR
if [ "$2" = --global ]; then
    enablement=$(systemctl --global is-enabled -- "$1" 2>/dev/null)
    case $enablement in
        masked*) echo LoadState=masked ;;
        '' | not-found) echo LoadState=not-found ;;
        *) echo LoadState=loaded ;;
    esac
else
    case $1 in
        # A template has files but no properties, so systemd is asked about an instance that nobody runs.
        *@.*) systemctl ${2:+"$2"} show --property=LoadState,ActiveState,SubState -- "${1%@.*}@none.${1##*.}" ;;
        *) systemctl ${2:+"$2"} show -- "$1" ;;
    esac || exit
    enablement=$(systemctl ${2:+"$2"} is-enabled -- "$1" 2>/dev/null)
fi
case $enablement in
    masked*)
        case $2 in
            --user) folder=${XDG_CONFIG_HOME:-$HOME/.config}/systemd/user ;;
            --global) folder=/etc/systemd/user ;;
            *) folder=/etc/systemd/system ;;
        esac
        # A mask hides the links that enable a unit, but leaves them in place.
        enablement=disabled
        for link in "$folder"/*.wants/"$1" "$folder"/*.requires/"$1"; do
            if [ -L "$link" ]; then enablement=enabled; fi
        done
        ;;
esac
echo "Enablement=$enablement"
