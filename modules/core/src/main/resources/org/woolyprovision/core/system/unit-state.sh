#!/bin/sh
# Prints the lasting properties of the unit $1, and its Enablement.
systemctl show --property=Id,Description,LoadState,ActiveState,SubState,UnitFileState,FragmentPath -- "$1" || exit
enablement=$(systemctl is-enabled -- "$1" 2>/dev/null)
case $enablement in
    masked*)
        # A mask hides the links that enable a unit, but leaves them in place.
        enablement=disabled
        for link in /etc/systemd/system/*.wants/"$1" /etc/systemd/system/*.requires/"$1"; do
            if [ -L "$link" ]; then enablement=enabled; fi
        done
        ;;
esac
echo "Enablement=$enablement"
