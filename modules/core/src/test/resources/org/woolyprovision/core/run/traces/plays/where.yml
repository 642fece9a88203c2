- hosts: a
  gather_facts: false
  tasks:
    - {command: pwd, register: where}
    - debug: {msg: "{{ where.stdout | basename }}"}
