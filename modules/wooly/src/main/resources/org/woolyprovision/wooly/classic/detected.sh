#!/bin/sh
# Prints what slurmd makes of its GRES files. Arguments: the running slurmd's process id, and the node's name.
# After an upgrade the program on disk counts, since a reload starts that one.
program=$(readlink "/proc/$1/exe") || exit
exec "${program% (deleted)}" -G -N "$2" 2>&1
