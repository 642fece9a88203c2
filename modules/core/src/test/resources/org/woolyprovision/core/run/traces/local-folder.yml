# a: traces True
# a: plays
- hosts: a
  gather_facts: false
  tasks:
    - {command: pwd, register: where}
    - {stat: {path: local-folder.yml}, register: beside}
    - debug: {msg: "{{ where.stdout | basename }} {{ beside.stat.exists }}"}
- import_playbook: plays/where.yml
