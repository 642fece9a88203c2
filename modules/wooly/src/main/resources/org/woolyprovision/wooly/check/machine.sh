#!/bin/sh
# Describes the hardware as key=value lines.
echo "processor=$(uname -m)"
echo "ram_kib=$(sed -n 's/^MemTotal: *\([0-9]*\).*/\1/p' /proc/meminfo)"
# A card that the driver has given up on is still bound to it. One that is passed to a virtual machine is not.
echo "gpus=$(cat /sys/bus/pci/drivers/nvidia/*:*/class 2>/dev/null | grep -c '^0x03')"
