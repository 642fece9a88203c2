#!/bin/sh
# Describes each GPU in a line, after outside-jobs.sh. $1 is the seconds that this may take.
nvidia_smi "$1" --query-gpu=index,uuid,name,memory.total,driver_version,mig.mode.current --format=csv,noheader,nounits
