- name: a missing path only does not exist
  args: {path: "{{ root }}/f"}
  result: {stat: {exists: false}}
- name: a file has its size, mode and SHA-1
  before: {f 0640: abc}
  args: {path: "{{ root }}/f"}
  result:
    stat: {exists: true, isreg: true, isdir: false, size: 3, mode: "0640", rgrp: true, wgrp: false, readable: true,
           executable: false, checksum: a9993e364706816aba3e25717850c26c9cd0d89d}
- name: another checksum can be asked for
  before: {f: abc}
  args: {path: "{{ root }}/f", checksum_algorithm: md5}
  result: {stat: {checksum: 900150983cd24fb0d6963f7d28e17f72}}
- name: a link is reported as a link
  before: {d/: "", l: -> d}
  args: {path: "{{ root }}/l"}
  result: {stat: {islnk: true, isdir: false, lnk_target: d}}
- name: a link can be followed
  before: {d/: "", l: -> d}
  args: {path: "{{ root }}/l", follow: true}
  result: {stat: {islnk: false, isdir: true}}
- name: a device is told from other special files
  args: {path: /dev/null}
  result: {stat: {ischr: true, isblk: false, isreg: false}}
- name: an empty path does not exist
  args: {path: ""}
  result: {stat: {exists: false}}
