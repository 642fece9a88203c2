"""An inventory of 10,000 hosts in 250 racks and 4 rooms, with variables for every group and host.

Usage: inventory.py write FOLDER
       inventory.py compare ONE.JSON OTHER.JSON
"""

import json
import sys
from pathlib import Path

if sys.argv[1] == "compare":
    one, other = (json.loads(Path(name).read_text())["_meta"]["hostvars"] for name in sys.argv[2:4])
    sys.exit(len(one) != 10_000 or one != other)

folder = Path(sys.argv[2])
for part in ("group_vars", "host_vars"):
    (folder / part).mkdir(parents=True)
(folder / "group_vars/all.yml").write_text("ntp: [time1, time2]\npool: {reserve: 512, name: vram}\nimage: server\n")
lines = []
for rack in range(250):
    lines.append(f"[rack{rack}]")
    (folder / f"group_vars/rack{rack}.yml").write_text(f"switch: leaf{rack}\ncards: {2 ** (rack % 4)}\n")
    for slot in range(40):
        name = f"r{rack:03}n{slot:02}"
        lines.append(f"{name} ansible_host={name}.cluster.example slot={slot}")
        (folder / f"host_vars/{name}.yml").write_text(f"serial: S{rack * 40 + slot}\npool_mib: {80000 + slot}\n")
for room in range(4):
    lines += [f"[room{room}:children]", *(f"rack{rack}" for rack in range(room, 250, 4))]
    (folder / f"group_vars/room{room}.yml").write_text(f"gateway: spine{room}\nimage: server{room}\n")
(folder / "hosts.ini").write_text("\n".join(lines) + "\n")
