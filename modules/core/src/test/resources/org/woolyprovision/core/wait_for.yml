- name: a path that is there ends the wait
  before: {f: x}
  args: {path: "{{ root }}/f"}
  result: {port: null}
- name: a path that never comes fails
  args: {path: "{{ root }}/f", timeout: 0}
  fails: Timeout when waiting for file
- name: a path that never goes fails in the task's words
  before: {f: x}
  args: {path: "{{ root }}/f", state: absent, timeout: 0, msg: still there}
  fails: still there
