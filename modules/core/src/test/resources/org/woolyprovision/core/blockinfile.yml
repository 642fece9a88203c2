- name: a block is added at the end
  before: {f: "a\n"}
  args: {path: "{{ root }}/f", block: "x\ny"}
  after: {f: "a\n# BEGIN ANSIBLE MANAGED BLOCK\nx\ny\n# END ANSIBLE MANAGED BLOCK\n"}
  result: {msg: Block inserted}
- name: a block is replaced where it stands
  before: {f: "a\n#BEGIN\nold\n#END\nz"}
  args: {path: "{{ root }}/f", block: "new\n", marker: '#{mark}'}
  after: {f: "a\n#BEGIN\nnew\n#END\nz"}
- name: the same block is no change
  before: {f: "#BEGIN\nx\n#END\nz\n"}
  args: {path: "{{ root }}/f", block: x, insertafter: z, marker: '#{mark}'}
- name: the marks can be chosen
  before: {f: ""}
  args: {path: "{{ root }}/f", block: x, marker_begin: (, marker_end: ), marker: '#{mark}'}
  after: {f: "#(\nx\n#)\n"}
- name: a new block goes after the last anchor
  before: {f: "s\ns\nz\n"}
  args: {path: "{{ root }}/f", block: x, insertafter: ^s, marker: '#{mark}'}
  after: {f: "s\ns\n#BEGIN\nx\n#END\nz\n"}
- name: a new block goes before the last anchor
  before: {f: "s\ns\n"}
  args: {path: "{{ root }}/f", block: x, insertbefore: ^s, marker: '#{mark}'}
  after: {f: "s\n#BEGIN\nx\n#END\ns\n"}
- name: an anchor may span lines
  before: {f: "a\nb\nc\nb\n"}
  args: {path: "{{ root }}/f", block: x, insertafter: '(?m)^a\nb$', marker: '#{mark}'}
  after: {f: "a\nb\n#BEGIN\nx\n#END\nc\nb\n"}
- name: BOF means the start
  before: {f: "a\n"}
  args: {path: "{{ root }}/f", block: x, insertbefore: BOF, marker: '#{mark}'}
  after: {f: "#BEGIN\nx\n#END\na\n"}
- name: empty lines can set it apart
  before: {f: "a\nz\n"}
  args: {path: "{{ root }}/f", block: x, insertafter: a, prepend_newline: true, append_newline: true, marker: '#{mark}'}
  after: {f: "a\n\n#BEGIN\nx\n#END\n\nz\n"}
- name: a last line is ended before the block
  before: {f: "a"}
  args: {path: "{{ root }}/f", block: x, marker: '#{mark}'}
  after: {f: "a\n#BEGIN\nx\n#END\n"}
- name: a block is removed with its markers
  before: {f: "a\n#BEGIN\nx\n#END\nz\n"}
  args: {path: "{{ root }}/f", state: absent, marker: '#{mark}'}
  after: {f: "a\nz\n"}
  result: {msg: Block removed}
- name: an empty block is removed
  before: {f: "#BEGIN\nx\n#END\nz\n"}
  args: {path: "{{ root }}/f", block: '', marker: '#{mark}'}
  after: {f: "z\n"}
- name: removing no block leaves a missing final newline
  before: {f: "a"}
  args: {path: "{{ root }}/f", state: absent}
  unlike_ansible: it adds the newline
- name: a missing file fails
  args: {path: "{{ root }}/f", block: x}
  fails: "create: true"
- name: a missing file is created
  args: {path: "{{ root }}/f", block: x, create: true, marker: '#{mark}'}
  after: {f: "#BEGIN\nx\n#END\n"}
  result: {msg: File created}
- name: bytes that are not UTF-8 stay
  before: {f: "\xe9\xff\n"}
  args: {path: "{{ root }}/f", block: é, marker: '#{mark}'}
  after: {f: "\xe9\xff\n#BEGIN\n\xc3\xa9\n#END\n"}
- name: a block in a CRLF file is found and stays CRLF
  before: {f: "#BEGIN\r\nold\r\n#END\r\nz\r\n"}
  args: {path: "{{ root }}/f", block: "x\ny", marker: '#{mark}'}
  after: {f: "#BEGIN\r\nx\r\ny\r\n#END\r\nz\r\n"}
  unlike_ansible: it adds a second block
- name: a block is found without its final newline
  before: {f: "#BEGIN\nold\n#END"}
  args: {path: "{{ root }}/f", block: x, marker: '#{mark}'}
  after: {f: "#BEGIN\nx\n#END\n"}
  unlike_ansible: it adds a second block
- name: a marker without its mark is refused
  before: {f: "a\n"}
  args: {path: "{{ root }}/f", block: x, marker: '#'}
  fails: keep {mark}
  unlike_ansible: it adds a block on every run
