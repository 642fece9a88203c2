- name: quotes and backslashes group words, and no shell sees them
  args: {cmd: "printf '%s\\n' \"a \\\"b\\\" \\c\" d\\ e '' * ; #"}
  runs: true
  result: {rc: 0, stdout_lines: ['a "b" \c', d e, "", "*", ";", "#"]}
- name: argv is taken as it is
  args: {argv: [echo, "a  b", 1]}
  runs: true
  result: {stdout: "a  b 1", cmd: [echo, "a  b", "1"]}
- name: variables that exist are filled in, and nothing is evaluated
  args: {cmd: "sh -c 'test \"$1\" = \"$(printenv PATH)/x\" && echo \"$2\"' - ${PATH}/x '$NO_SUCH_NAME $(id) $'"}
  runs: true
  result: {stdout: $NO_SUCH_NAME $(id) $}
- name: a user's home is filled in
  args: {cmd: "echo ~root/x a~ ~no-such-user"}
  runs: true
  result: {stdout: /root/x a~ ~no-such-user}
- name: filling in can be turned off
  args: {cmd: "echo $PATH ~", expand_argument_vars: false}
  runs: true
  result: {stdout: $PATH ~}
- name: stdin gets a newline, and the output can keep it
  args: {cmd: cat, stdin: x, strip_empty_ends: false}
  runs: true
  result: {stdout: "x\n", stdout_lines: [x]}
- name: creates is relative to chdir
  args: {cmd: touch f, chdir: "{{ root }}", creates: f}
  runs: true
  after: {f: ""}
- name: it does not run if a match of creates exists
  before: {d1/: "", d1/f.so: x}
  args: {cmd: touch g, chdir: "{{ root }}", creates: "d[0-9]/*.s?"}
  result: {rc: 0, stdout: "skipped, since d[0-9]/*.s? exists"}
- name: a star does not match a hidden name
  before: {.f: x}
  args: {cmd: touch g, chdir: "{{ root }}", removes: "*"}
- name: it runs if what it removes exists
  before: {f: x}
  args: {cmd: "rm {{ root }}/f", removes: "{{ root }}/f"}
  runs: true
  after: {}
- name: a failure has its exit code and output
  args: {argv: [sh, -c, "echo out; echo err >&2; exit 3"]}
  fails: non-zero return code
  result: {rc: 3, stdout: out, stderr_lines: [err]}
- name: a missing folder fails before anything runs
  args: {cmd: "touch {{ root }}/f", chdir: "{{ root }}/d"}
  fails: /d
- name: an open quote is refused
  args: {cmd: "echo 'a"}
  fails: never closed
