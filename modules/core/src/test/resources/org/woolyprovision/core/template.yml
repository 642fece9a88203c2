- name: a template is looked for in templates and filled in
  local: {templates/: "", templates/t.j2: !unsafe "{% for n in [1, 2] %}\nn={{ n }}\n{% endfor %}\n"}
  args: {src: t.j2, dest: "{{ root }}/f", mode: 0600}
  after: {f 0600: "n=1\nn=2\n"}
- name: the same result is no change
  local: {t.j2: !unsafe "n={{ 1 + 1 }}\n"}
  before: {f: "n=2\n"}
  args: {src: t.j2, dest: "{{ root }}/f"}
- name: in a folder the result has the template's name, and may have its mode
  local: {t.j2 0750: x}
  args: {src: t.j2, dest: "{{ root }}", mode: preserve}
  after: {t.j2 0750: x}
- name: an undefined variable leaves the file alone
  local: {t.j2: !unsafe "{{ missing }}"}
  before: {f: old}
  args: {src: t.j2, dest: "{{ root }}/f"}
  fails: missing
- name: a FreeMarker template is known by its name
  local: {t.ftl: "${120000}\n"}
  args: {src: t.ftl, dest: "{{ root }}/f"}
  after: {f: "120000\n"}
  unlike_ansible: it has no FreeMarker
- name: the result can be in another encoding
  local: {t.j2: "\xc3\xa9"}
  args: {src: t.j2, dest: "{{ root }}/f", output_encoding: utf-16}
  after: {f: "\xff\xfe\xe9\x00"}
- name: a character that the encoding lacks fails
  local: {t.j2: "\xc3\xa9"}
  args: {src: t.j2, dest: "{{ root }}/f", output_encoding: ascii}
  fails: US-ASCII lacks
