#!/bin/sh
# Prints the host's package manager. Either family can have the other's as a mere tool.
if [ -f /etc/debian_version ] && command -v apt-get >/dev/null; then
    echo apt
elif command -v dnf >/dev/null; then
    echo dnf
fi
