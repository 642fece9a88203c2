"""Copies one host's changes to other hosts' disks, with each host's own name in paths, links and contents.

Usage: clone.py SOURCE SOURCE_NAME DISKS NAME... It saves the ten minutes that a first apply takes on 1,000 hosts here.
"""

import os
import sys
from pathlib import Path

source, old, disks = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])
paths = sorted(source.rglob("*"))
for name in sys.argv[4:]:
    (disks / name / "changes").mkdir(parents=True)
    for path in paths:
        copy = disks / name / "changes" / str(path.relative_to(source)).replace(old, name)
        state = path.lstat()
        if path.is_symlink():
            copy.symlink_to(os.readlink(path).replace(old, name))
        elif path.is_dir():
            copy.mkdir()
        elif path.is_file():
            copy.write_bytes(path.read_bytes().replace(old.encode(), name.encode()))
        else:
            continue
        os.lchown(copy, state.st_uid, state.st_gid)
        if not path.is_symlink():
            copy.chmod(state.st_mode)
