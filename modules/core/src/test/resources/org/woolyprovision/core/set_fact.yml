- name: values keep their types, and omit sets nothing
  args: {a: "yes", b: "{{ 1 + 1 }}", c: null, d: "{{ omit }}"}
  result: {ansible_facts: {a: "yes", b: 2, c: null}}
- name: a name must be one that a variable can have
  args: {a-b: 1}
  fails: cannot name a variable
