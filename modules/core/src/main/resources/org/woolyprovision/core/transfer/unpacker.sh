#!/bin/sh
# Prints what decides the attributes of unpacked files: the user's number, the umask and the time zone.
id -u && umask && date +%z
