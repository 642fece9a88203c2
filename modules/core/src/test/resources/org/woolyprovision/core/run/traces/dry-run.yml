# a: real True
# args: --check
- hosts: a
  gather_facts: false
  tasks:
    - command: echo real
      check_mode: false
      register: said
    - debug: {msg: "{{ said.stdout }} {{ ansible_check_mode }}"}
