#!/bin/sh
# Prints what slurmd makes of its GRES files. Arguments: the running slurmd's process id, and the node's name.
program=$(readlink "/proc/$1/exe") || exit
# It detects nothing under any other name than slurmd, and Debian's file is slurmd-wlm.
exec "${program%/*}/slurmd" -G -N "$2" 2>&1
