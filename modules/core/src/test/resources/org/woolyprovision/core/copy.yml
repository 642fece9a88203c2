- name: content is written as it is
  args: {content: "a\r\né", dest: "{{ root }}/it's a f", mode: "0600"}
  after: {"it's a f 0600": "a\r\n\xc3\xa9"}
  result: {size: 5, mode: "0600", state: file}
- name: empty content makes an empty file
  args: {content: "", dest: "{{ root }}/f"}
  after: {f: ""}
  result: {checksum: da39a3ee5e6b4b0d3255bfef95601890afd80709}
- name: a mapping is written as JSON
  args: {content: {a: [1, true]}, dest: "{{ root }}/f"}
  after: {f: '{"a": [1, true]}'}
- name: a replaced file keeps its mode
  before: {f 0640: old}
  args: {content: new, dest: "{{ root }}/f"}
  after: {f 0640: new}
- name: the same content is no change
  before: {f: x}
  args: {content: x, dest: "{{ root }}/f"}
- name: only the mode changes if only that differs
  before: {f 0644: x}
  args: {content: x, dest: "{{ root }}/f", mode: "u=rw,go="}
  after: {f 0600: x}
- name: without force a file keeps its content and mode
  before: {f 0644: old}
  args: {content: new, dest: "{{ root }}/f", force: false, mode: "0600"}
- name: without force a missing file is still made
  args: {content: new, dest: "{{ root }}/f", force: "no"}
  after: {f: new}
- name: a missing folder is not made for a file
  args: {content: x, dest: "{{ root }}/d/f"}
  fails: there is no folder
- name: content needs a file name
  before: {d/: ""}
  args: {content: x, dest: "{{ root }}/d"}
  fails: is a folder
- name: src and content exclude each other
  local: {s: x}
  args: {src: s, content: x, dest: "{{ root }}/f"}
  fails: give either
- name: a source is looked for in files first
  local: {files/: "", files/s: "\x00\xff", s: other}
  args: {src: s, dest: "{{ root }}/f"}
  after: {f: "\x00\xff"}
- name: a missing source says where it was looked for
  args: {src: nowhere, dest: "{{ root }}/f"}
  fails: files/nowhere
- name: a file copied to a folder keeps its name
  local: {s: x}
  before: {d/: ""}
  args: {src: s, dest: "{{ root }}/d"}
  after: {d/: "", d/s: x}
- name: a final slash makes the folders
  local: {s: x}
  args: {src: s, dest: "{{ root }}/a/b/", mode: "0600", directory_mode: "0710"}
  after: {a/ 0710: "", a/b/ 0710: "", a/b/s 0600: x}
- name: preserve takes the source's mode
  local: {s 0751: x}
  args: {src: s, dest: "{{ root }}/f", mode: preserve}
  after: {f 0751: x}
- name: a folder is copied under its own name
  local: {s/: "", s/f 0700: x, s/e/: "", s/e/g 0640: y, s/empty/: ""}
  args: {src: s, dest: "{{ root }}/d", mode: preserve}
  after: {d/: "", d/s/: "", d/s/f 0700: x, d/s/e/: "", d/s/e/g 0640: y, d/s/empty/: ""}
- name: a folder with a final slash gives what it holds, and removes nothing
  local: {s/: "", s/f: new, s/e/: "", s/e/g: y}
  before: {d/ 0755: "", d/f: old, d/e/ 0755: "", d/other: z}
  args: {src: s/, dest: "{{ root }}/d", directory_mode: "0700"}
  after: {d/ 0755: "", d/f: new, d/e/ 0700: "", d/e/g: y, d/other: z}
- name: links in a source folder are followed
  local: {s/: "", s/f: x, s/l: -> f}
  args: {src: s/, dest: "{{ root }}"}
  after: {f: x, l: x}
- name: a file on the host is copied
  before: {s 0750: x, d/: ""}
  args: {src: "{{ root }}/s", dest: "{{ root }}/d", remote_src: true, mode: preserve}
  after: {s 0750: x, d/: "", d/s 0750: x}
- name: a missing file on the host fails
  args: {src: "{{ root }}/s", dest: "{{ root }}/f", remote_src: true}
  fails: is absent on the host
- name: follow writes through a link
  before: {f 0640: old, l: -> f}
  args: {content: new, dest: "{{ root }}/l", follow: true}
  after: {f 0640: new, l: -> f}
- name: without follow a file takes the link's place
  before: {f: old, l: -> f}
  args: {content: new, dest: "{{ root }}/l"}
  after: {f: old, l: new}
- name: a validator sees the new content
  before: {f: old}
  args: {content: "a b", dest: "{{ root }}/f", validate: "grep -q 'a b' %s"}
  after: {f: a b}
- name: a validator that refuses leaves the old file
  before: {f: old}
  args: {content: new, dest: "{{ root }}/f", validate: "grep -q old %s"}
  fails: exit code 1
- name: a validator must name the file
  args: {content: new, dest: "{{ root }}/f", validate: "true"}
  fails: must contain %s
- name: a validator that refuses leaves a link in place
  before: {f: old, l: -> f}
  args: {content: new, dest: "{{ root }}/l", validate: "grep -q old %s"}
  fails: exit code 1
- name: a wrong checksum stops the copy
  args: {content: x, dest: "{{ root }}/f", checksum: abc}
  fails: has the SHA-1 11f6ad8e
- name: a link that leads back into the source stays a link
  local: {s/: "", s/e/: "", s/e/up: -> .., s/gone: -> nowhere}
  args: {src: s/, dest: "{{ root }}/d"}
  after: {d/: "", d/e/: "", d/e/up: -> .., d/gone: -> nowhere}
- name: a copy on the host gives a replaced file the source's mode
  before: {s 0750: new, f 0600: old}
  args: {src: "{{ root }}/s", dest: "{{ root }}/f", remote_src: true, validate: grep -q new %s}
  after: {s 0750: new, f 0750: new}
- name: a folder on the host is copied with its modes and links
  before: {s/ 0750: "", s/e/ 0700: "", s/e/f 0640: x, s/l: -> e, d/: ""}
  args: {src: "{{ root }}/s", dest: "{{ root }}/d", remote_src: true, mode: "0711"}
  after: {s/ 0750: "", s/e/ 0700: "", s/e/f 0640: x, s/l: -> e, d/: "",
          d/s/ 0711: "", d/s/e/ 0700: "", d/s/e/f 0640: x, d/s/l: -> e}
- name: a vault is copied as it is if decrypt is off
  local: {s: "$ANSIBLE_VAULT;1.1;AES256\n3030\n"}
  args: {src: s, dest: "{{ root }}/f", decrypt: false}
  after: {f: "$ANSIBLE_VAULT;1.1;AES256\n3030\n"}
