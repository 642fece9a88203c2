- name: a folder is made with its parents, which get the same mode
  args: {path: "{{ root }}/a/b/c", state: directory, mode: "0750"}
  after: {a/ 0750: "", a/b/ 0750: "", a/b/c/ 0750: ""}
  result: {state: directory, mode: "0750"}
- name: parents that exist keep their mode
  before: {a/ 0700: ""}
  args: {path: "{{ root }}/a/b", state: directory, mode: "0755"}
  after: {a/ 0700: "", a/b/ 0755: ""}
- name: an unquoted 0640 is octal
  before: {f 0600: x}
  args: {path: "{{ root }}/f", mode: 0640}
  after: {f 0640: x}
  result: {state: file, mode: "0640"}
- name: an unquoted 01777 is octal
  args: {path: "{{ root }}/d", state: directory, mode: 01777}
  after: {d/ 1777: ""}
- name: a mode without its zero is octal when quoted
  before: {f 0600: x}
  args: {path: "{{ root }}/f", mode: "644"}
  after: {f 0644: x}
- name: a decimal mode is refused
  before: {f: x}
  args: {path: "{{ root }}/f", mode: 644}
  fails: write "0644"
  unlike_ansible: it sets 01204
- name: symbolic modes assign, add and take away
  before: {f 0666: x}
  args: {path: "{{ root }}/f", mode: "u+x,g=r,o-rw"}
  after: {f 0740: x}
- name: symbolic modes copy one class to another and chain
  before: {f 0750: x}
  args: {path: "{{ root }}/f", mode: "o=g-x,u+s"}
  after: {f 4754: x}
- name: a set-group bit can be taken off a folder
  before: {d/ 2775: ""}
  args: {path: "{{ root }}/d", state: directory, mode: "0755"}
  after: {d/ 0755: ""}
- name: a symbolic mode applies to a new folder
  args: {path: "{{ root }}/d", state: directory, mode: "u=rwX,g=rXs,o="}
  after: {d/ 2750: ""}
- name: a mode that is neither octal nor symbolic is refused
  before: {f: x}
  args: {path: "{{ root }}/f", mode: rw-r--r--}
  fails: a mode is octal
- name: recursion gives X to folders and programs only
  before: {d/ 0700: "", d/e/ 0700: "", d/e/f 0600: x, d/p 0700: y}
  args: {path: "{{ root }}/d", recurse: true, mode: "go+rX"}
  after: {d/ 0755: "", d/e/ 0755: "", d/e/f 0644: x, d/p 0755: y}
- name: recursion follows links
  before: {d/ 0700: "", d/l: -> ../f, f 0644: x}
  args: {path: "{{ root }}/d", state: directory, recurse: true, mode: "go="}
  after: {d/ 0700: "", d/l: -> ../f, f 0600: x}
- name: recursion can leave links alone
  before: {d/ 0700: "", d/l: -> ../f, f 0644: x}
  args: {path: "{{ root }}/d", state: directory, recurse: true, follow: false, mode: "go="}
- name: recursion ends at a link that loops
  before: {d/ 0755: "", d/l: -> .}
  args: {path: "{{ root }}/d", state: directory, recurse: true, mode: "0700"}
  after: {d/ 0700: "", d/l: -> .}
  unlike_ansible: it goes round until the path is too long
- name: a link to a folder counts as the folder
  before: {d/ 0755: "", l: -> d}
  args: {path: "{{ root }}/l", state: directory, mode: "0700"}
  after: {d/ 0700: "", l: -> d}
- name: a file is not turned into a folder
  before: {f: x}
  args: {path: "{{ root }}/f", state: directory}
  fails: is a file, not a folder
- name: a folder is not made below a file
  before: {f: x}
  args: {path: "{{ root }}/f/d", state: directory}
  fails: /f
- name: state file creates nothing
  args: {path: "{{ root }}/f", state: file}
  fails: is absent, not a file
- name: a folder is removed with what it holds
  before: {d/: "", d/e/: "", d/e/f: x, keep: y}
  args: {path: "{{ root }}/d", state: absent}
  after: {keep: y}
- name: removing a link leaves what it leads to
  before: {d/: "", d/f: x, l: -> d}
  args: {path: "{{ root }}/l", state: absent}
  after: {d/: "", d/f: x}
- name: a broken link is removed
  before: {l: -> nowhere}
  args: {path: "{{ root }}/l", state: absent}
  after: {}
- name: what is absent stays so
  args: {path: "{{ root }}/a/b", state: absent}
- name: touch creates an empty file
  args: {path: "{{ root }}/f", state: touch, mode: "0600", access_time: preserve, modification_time: preserve}
  after: {f 0600: ""}
- name: touch keeps the content
  before: {f 0644: x}
  args: {path: "{{ root }}/f", state: touch, mode: "0600", access_time: preserve, modification_time: preserve}
  after: {f 0600: x}
- name: touch makes no folders
  args: {path: "{{ root }}/d/f", state: touch}
  fails: there is no folder
- name: a relative link starts at its own folder
  before: {d/: "", d/f: x}
  args: {dest: "{{ root }}/d/l", src: f, state: link}
  after: {d/: "", d/f: x, d/l: -> f}
- name: a link is pointed elsewhere
  before: {a/: "", b/: "", l: -> a}
  args: {path: "{{ root }}/l", src: b, state: link}
  after: {a/: "", b/: "", l: -> b}
- name: a link's mode goes to what it leads to
  before: {f 0644: x}
  args: {path: "{{ root }}/l", src: f, state: link, mode: "0600"}
  after: {f 0600: x, l: -> f}
- name: a link to nothing needs force
  args: {path: "{{ root }}/l", src: nowhere, state: link}
  fails: does not exist
- name: a link to nothing is made with force
  args: {path: "{{ root }}/l", src: nowhere, state: link, force: true}
  after: {l: -> nowhere}
- name: a file is not replaced by a link without force
  before: {f: x, l: y}
  args: {path: "{{ root }}/l", src: f, state: link}
  fails: "force: true"
- name: force replaces a file by a link
  before: {f: x, l: y}
  args: {path: "{{ root }}/l", src: f, state: link, force: true}
  after: {f: x, l: -> f}
- name: force replaces an empty folder by a link
  before: {f: x, l/: ""}
  args: {path: "{{ root }}/l", src: f, state: link, force: true}
  after: {f: x, l: -> f}
- name: a folder with something in it never gives way to a link
  before: {f: x, l/: "", l/g: y}
  args: {path: "{{ root }}/l", src: f, state: link, force: true}
  fails: with something in it
- name: src needs a link
  before: {f: x}
  args: {path: "{{ root }}/f", src: g}
  fails: '"src" needs "state: link"'
- name: a hard link is made, and its mode is the file's
  before: {f 0644: x}
  args: {path: "{{ root }}/h", src: "{{ root }}/f", state: hard, mode: "0600"}
  after: {f 0600: x, h 0600: x}
  result: {state: hard, size: 1, mode: "0600"}
- name: a hard link replaces a file only with force
  before: {f: x, h: y}
  args: {path: "{{ root }}/h", src: "{{ root }}/f", state: hard}
  fails: "force: true"
- name: force replaces a file by a hard link
  before: {f 0644: x, h 0600: y}
  args: {path: "{{ root }}/h", src: "{{ root }}/f", state: hard, force: true}
  after: {f 0644: x, h 0644: x}
- name: a hard link needs its source
  args: {path: "{{ root }}/h", src: "{{ root }}/f", state: hard}
  fails: does not exist
- name: fixed times are set once
  before: {f: x}
  args: {path: "{{ root }}/f", modification_time: 2 Mar 21, modification_time_format: "%d %b %y"}
  after: {f: x}
- name: a time must fit its format
  args: {path: "{{ root }}/f", state: touch, modification_time: yesterday}
  fails: does not fit the format
- name: an empty path is absent already
  args: {path: "", state: absent}
- name: an empty path is no folder
  args: {path: "", state: directory}
  fails: look for an empty variable
- name: an empty mode is none
  before: {f 0640: x}
  args: {path: "{{ root }}/f", mode: ""}
- name: flags are letters
  args: {path: "{{ root }}/f", attributes: "+i /etc"}
  fails: letters of chattr
