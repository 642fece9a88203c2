- name: pipes and redirections work, and a failure on the way does not stop it
  args: {cmd: "false\necho a | tr a b >f; echo \"$#$NO_SUCH_NAME\"", chdir: "{{ root }}"}
  runs: true
  after: {f: "b\n"}
  result: {stdout: "0"}
- name: another shell can be named, and keeps its input
  args: {cmd: "read -r a; [[ $a == x* ]] && echo \"${a^^}\"", executable: /bin/bash, stdin: xy}
  runs: true
  result: {stdout: XY}
- name: a failure has its exit code
  args: {cmd: exit 7}
  fails: non-zero return code
  result: {rc: 7}
