- name: every match is replaced, also through a link
  before: {g 0640: "k=1\nk=2\n", f: -> g}
  args: {path: "{{ root }}/f", regexp: '^k=(\d)$', replace: 'k=\g<1>0 $1'}
  after: {g 0640: "k=10 $1\nk=20 $1\n", f: -> g}
  result: {msg: 2 replacements made, rc: 0}
- name: bytes that are not UTF-8 stay, and letters past ASCII are letters
  before: {f: "\xff\xe2\x82 \xc3\xa9=1 \xf0\x9f\x92\xa9\r\n"}
  args: {path: "{{ root }}/f", regexp: '(\w)=1', replace: '\1=2'}
  after: {f: "\xff\xe2\x82 \xc3\xa9=2 \xf0\x9f\x92\xa9\r\n"}
- name: a big-endian file is read by its mark
  before: {f: "\xfe\xff\x00a"}
  args: {path: "{{ root }}/f", regexp: a, replace: b, encoding: UTF_16}
  after: {f: "\xff\xfeb\x00"}
- name: an unknown encoding is refused
  args: {path: "{{ root }}/f", regexp: a, encoding: klingon}
  fails: there is no encoding
- name: a missing file fails
  args: {path: "{{ root }}/f", regexp: a}
  fails: does not exist
  result: {rc: 257}
- name: an alternative that reaches past its bound is refused
  before: {f: "a b"}
  args: {path: "{{ root }}/f", regexp: b, after: a|c}
  fails: (?:...)
