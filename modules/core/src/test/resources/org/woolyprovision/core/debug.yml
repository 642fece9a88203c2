- name: a message keeps its type
  args: {msg: "{{ [1, 2] }}"}
  result: {msg: [1, 2]}
- name: an expression is reported under its own text
  args: {var: 1 + 1}
  result: {1 + 1: 2}
- name: an undefined variable is no failure
  args: {var: missing}
