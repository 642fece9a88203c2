#!/bin/sh
# Makes a folder with the one package tiny-tool the only source that a lab node's apt has.
set -eu
mkdir -p /srv/repository /srv/tiny/DEBIAN /srv/tiny/etc
cd /srv/tiny
echo tiny >etc/tiny-tool.conf
echo /etc/tiny-tool.conf >DEBIAN/conffiles
printf '%s\n' 'Package: tiny-tool' 'Version: 1' 'Architecture: all' 'Provides: tiny-virtual' \
    'Maintainer: nobody' 'Description: one file' >DEBIAN/control
cd /srv/repository
dpkg-deb --build /srv/tiny tiny.deb
{
    cat /srv/tiny/DEBIAN/control
    printf 'Filename: ./tiny.deb\nSize: %s\n' "$(wc -c <tiny.deb)"
    printf 'SHA256: %s\n' "$(sha256sum tiny.deb | cut -d' ' -f1)"
} >Packages
rm -f /etc/apt/sources.list.d/*
echo 'deb [trusted=yes] file:/srv/repository ./' >/etc/apt/sources.list
apt-get update
