- name: a missing line is added at the end
  before: {f: "a\n"}
  args: {path: "{{ root }}/f", line: b}
  after: {f: "a\nb\n"}
  result: {msg: line added}
- name: a line that is there is no change
  before: {f: "a\nb\nc\n"}
  args: {path: "{{ root }}/f", line: b}
  result: {msg: ""}
- name: the last match is replaced
  before: {f: "k=1\nk=2\nz\n"}
  args: {path: "{{ root }}/f", regexp: ^k=, line: k=3}
  after: {f: "k=1\nk=3\nz\n"}
  result: {msg: line replaced}
- name: the first match can be replaced
  before: {f: "k=1\nk=2\n"}
  args: {path: "{{ root }}/f", regexp: ^k=, line: k=3, firstmatch: true}
  after: {f: "k=3\nk=2\n"}
- name: a line that the pattern misses is not added twice
  before: {f: "b\nz\n"}
  args: {path: "{{ root }}/f", regexp: ^a, line: b}
- name: a search string is no pattern
  before: {f: "a.c\nabc\n"}
  args: {path: "{{ root }}/f", search_string: a.c, line: a.c=1}
  after: {f: "a.c=1\nabc\n"}
- name: Python's syntax is read
  before: {f: "a{\n[x]\n"}
  args: {path: "{{ root }}/f", regexp: '^(?P<k_1>a){$|\[y]', line: 'a{'}
- name: a new line goes after the last anchor
  before: {f: "[s]\n[s]\nz\n"}
  args: {path: "{{ root }}/f", insertafter: '^\[s]', line: n}
  after: {f: "[s]\n[s]\nn\nz\n"}
- name: a new line goes after the first anchor
  before: {f: "s\ns\n"}
  args: {path: "{{ root }}/f", insertafter: ^s, line: n, firstmatch: true}
  after: {f: "s\nn\ns\n"}
- name: a new line goes before the last anchor
  before: {f: "s\ns\n"}
  args: {path: "{{ root }}/f", insertbefore: ^s, line: n}
  after: {f: "s\nn\ns\n"}
- name: a new line goes before the first anchor
  before: {f: "a\ns\ns\n"}
  args: {path: "{{ root }}/f", insertbefore: ^s, line: n, firstmatch: true}
  after: {f: "a\nn\ns\ns\n"}
- name: a line elsewhere satisfies an anchor
  before: {f: "s\na\nn\n"}
  args: {path: "{{ root }}/f", insertafter: ^s, line: n}
- name: with firstmatch a line further down does not
  before: {f: "s\na\nn\n"}
  args: {path: "{{ root }}/f", insertafter: ^s, line: n, firstmatch: true}
  after: {f: "s\nn\na\nn\n"}
- name: a missing anchor means the end
  before: {f: "a\n"}
  args: {path: "{{ root }}/f", insertbefore: ^s, line: n}
  after: {f: "a\nn\n"}
- name: BOF means the start
  before: {f: "a\n"}
  args: {path: "{{ root }}/f", insertbefore: BOF, line: n}
  after: {f: "n\na\n"}
- name: groups are filled in
  before: {f: "k = 1 # c\n"}
  args: {path: "{{ root }}/f", regexp: '^(?P<key>k) = \d+(.*)$', line: '\g<key> = 2\2', backrefs: true}
  after: {f: "k = 2 # c\n"}
- name: with backrefs no match is no change
  before: {f: "a\n"}
  args: {path: "{{ root }}/f", regexp: ^(k), line: '\1', backrefs: true}
- name: without backrefs backslashes and dollars are text
  before: {f: "k\n"}
  args: {path: "{{ root }}/f", regexp: ^(k), line: 'k\1 $1'}
  after: {f: "k\\1 $1\n"}
- name: every match is removed
  before: {f: "k=1\na\nk=2\n"}
  args: {path: "{{ root }}/f", regexp: ^k=, state: absent}
  after: {f: "a\n"}
  result: {found: 2, msg: 2 line(s) removed}
- name: only a whole line is removed
  before: {f: "a\nab\n"}
  args: {path: "{{ root }}/f", line: a, state: absent}
  after: {f: "ab\n"}
- name: nothing is removed from a missing file
  args: {path: "{{ root }}/f", line: a, state: absent}
  result: {msg: file not present}
- name: a missing file fails
  args: {path: "{{ root }}/f", line: a}
  fails: "create: true"
- name: a missing file is created with its folders
  args: {path: "{{ root }}/d/f", line: a, create: true, mode: "0600"}
  after: {d/: "", d/f 0600: "a\n"}
- name: the mode is set even if the line is there
  before: {f 0644: "a\n"}
  args: {path: "{{ root }}/f", line: a, mode: "0600"}
  after: {f 0600: "a\n"}
- name: a link is edited through
  before: {g 0640: "a\n", f: -> g}
  args: {path: "{{ root }}/f", line: b}
  after: {g 0640: "a\nb\n", f: -> g}
- name: a folder is refused
  before: {f/: ""}
  args: {path: "{{ root }}/f", line: a}
  fails: is a folder
- name: a missing final newline stays missing
  before: {f: "k=1\nz"}
  args: {path: "{{ root }}/f", regexp: ^k, line: k=2}
  after: {f: "k=2\nz"}
- name: a last line is ended before another follows
  before: {f: "a"}
  args: {path: "{{ root }}/f", line: b}
  after: {f: "a\nb\n"}
- name: the managed line always ends
  before: {f: "a\nb"}
  args: {path: "{{ root }}/f", line: b}
  after: {f: "a\nb\n"}
- name: a last line that is the anchor is ended too
  before: {f: "a"}
  args: {path: "{{ root }}/f", insertafter: ^a, line: b}
  after: {f: "a\nb\n"}
  unlike_ansible: it joins the two lines
- name: bytes that are not UTF-8 stay
  before: {f: "caf\xe9 \x85\xff\nk=1\n"}
  args: {path: "{{ root }}/f", regexp: ^k, line: k=é}
  after: {f: "caf\xe9 \x85\xff\nk=\xc3\xa9\n"}
- name: text past ASCII is matched
  before: {f: "\xc3\xa9=1\n"}
  args: {path: "{{ root }}/f", regexp: ^(é)=, line: '\1=2', backrefs: true}
  after: {f: "\xc3\xa9=2\n"}
- name: a line in a CRLF file is found
  before: {f: "a\r\nb\r\n"}
  args: {path: "{{ root }}/f", line: a}
  unlike_ansible: it changes the line's ending
- name: a replaced line keeps its CRLF
  before: {f: "k=1\r\nz\n"}
  args: {path: "{{ root }}/f", regexp: '^k=\d$', line: k=2}
  after: {f: "k=2\r\nz\n"}
  unlike_ansible: there $ does not match before CRLF
- name: a new line gets its neighbour's CRLF
  before: {f: "a\r\nb"}
  args: {path: "{{ root }}/f", line: c}
  after: {f: "a\r\nb\r\nc\r\n"}
  unlike_ansible: it writes LF
- name: a byte order mark stays first and hides nothing
  before: {f: "\xef\xbb\xbfk=1\n"}
  args: {path: "{{ root }}/f", regexp: ^k, line: k=2}
  after: {f: "\xef\xbb\xbfk=2\n"}
  unlike_ansible: it takes the mark for part of the line
- name: UTF-16 is refused
  before: {f: "\xff\xfea\x00"}
  args: {path: "{{ root }}/f", line: b}
  fails: UTF-16
  unlike_ansible: it garbles the file
- name: a validator that refuses leaves the file
  before: {f: "a\n"}
  args: {path: "{{ root }}/f", line: b, validate: 'grep -q c %s'}
  fails: exit code 1
- name: a broken pattern is refused
  before: {f: "a\n"}
  args: {path: "{{ root }}/f", regexp: '(', line: b}
  fails: bad argument "regexp"
- name: two anchors are refused
  before: {f: "a\n"}
  args: {path: "{{ root }}/f", line: b, insertafter: a, insertbefore: a}
  fails: only one of
