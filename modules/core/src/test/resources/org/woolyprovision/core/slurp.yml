- name: any bytes come as Base64
  before: {f: "\x00\xff\n", l: -> f}
  args: {src: "{{ root }}/l"}
  result: {content: AP8K, encoding: base64}
- name: a missing file fails
  args: {src: "{{ root }}/f"}
  fails: is absent
