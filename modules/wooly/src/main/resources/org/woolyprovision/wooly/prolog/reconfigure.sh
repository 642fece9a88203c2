#!/bin/sh
# Has every slurmd that is up read its files. Usage: SCONTROL
"$1" reconfigure || exit
# The controller answers before it has told the nodes, and nothing shows when they have heard.
sleep 2
