#!/bin/sh
# Prints this host's name, and which controllers answer. Usage: SCONTROL
echo "host $(uname -n)"
exec "$1" ping
