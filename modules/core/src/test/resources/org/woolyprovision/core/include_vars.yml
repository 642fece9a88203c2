- name: a file is found under vars
  local: {vars/: "", vars/site.yml: "a: 1\n"}
  args: {file: site.yml}
  result: {ansible_facts: {a: 1}}
- name: a missing file is a failure
  args: {file: site.yml}
  fails: cannot find
- name: a file takes no options of a folder
  args: {file: site.yml, depth: 1}
  fails: go with "dir"
