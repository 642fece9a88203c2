- name: one condition with a comma is one condition
  args: {that: "1 in [1, 2]"}
  result: {msg: All assertions passed}
- name: the first that fails is named, and later ones are not looked at
  args: {that: [true, 1 > 2, missing.key]}
  fails: 1 > 2
  result: {assertion: 1 > 2, evaluated_to: false, msg: Assertion failed}
- name: msg is the message of a failure
  args: {that: "{{ 1 > 2 }}", msg: too small}
  fails: too small
- name: a condition must be a boolean
  args: {that: root}
  fails: must be true or false
