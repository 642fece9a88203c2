- name: a link that loops is entered once
  before: {d/: "", d/f: x, d/up: -> ., d/self: -> self}
  args: {paths: "{{ root }}/d", recurse: true, follow: true}
  result: {matched: 1, examined: 3}
  unlike_ansible: it goes round until the path is too long
- name: a limit stops the search
  before: {a: "", b: "", c: ""}
  args: {paths: "{{ root }}/", limit: 2}
  result: {matched: 2, msg: Limit of matches reached}
- name: a file in another encoding stops a search for content
  before: {a: "\xe9\n"}
  args: {paths: "{{ root }}/", contains: x}
  result: {matched: 0, msg: "Not all paths examined, check warnings for details"}
- name: an age needs a known unit
  args: {paths: "{{ root }}/", age: 1y}
  fails: s, m, h, d, w
- name: a mode needs quotes
  args: {paths: "{{ root }}/", mode: 0644}
  fails: in quotes
