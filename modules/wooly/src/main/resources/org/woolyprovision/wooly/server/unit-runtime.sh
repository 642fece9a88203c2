# shellcheck shell=sh
# Comes before the scripts that ask after the running server. A rollback may have changed what runs it.

runtime_of() { # UNIT
    if systemctl show --property=ExecStart --value -- "$1.service" | grep -q '/podman '; then echo podman; else echo docker; fi
}
