[#ftl]
#!/bin/sh
# Names the server's device files to its unit. Written by wooly-provision; change its variables, not this file.
# It runs at each start: the files are made on first use, and a card's minor number may change with a boot.

uuids=[=quote(wooly_node.uuids?join(","))]
list=[=quote("/run/" + wooly_server_name + "/devices")]

nvidia-modprobe --unified-memory --create-nvidia-device-file=0 2>/dev/null
minors=$(timeout 60 nvidia-smi -q -x ${uuids:+"--id=$uuids"} | sed -n 's/.*<minor_number>\([0-9]\{1,\}\)<.*/\1/p')
options=''
for name in ctl -uvm -uvm-tools $minors; do
    [ ! -c "/dev/nvidia$name" ] || options="$options --device=/dev/nvidia$name"
done
echo "DEVICES=$options" >"$list"
