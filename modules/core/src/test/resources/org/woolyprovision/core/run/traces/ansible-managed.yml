# a: Ansible managed, Ours, False
- hosts: a
  gather_facts: false
  tasks:
    - template: {src: managed.j2, dest: "{{ own }}.default"}
    - {template: {src: managed.j2, dest: "{{ own }}.set"}, vars: {ansible_managed: Ours}}
    - {command: "cat {{ own }}.default {{ own }}.set", register: said}
    - debug: {msg: "{{ said.stdout_lines | join(', ') }}, {{ ansible_managed is defined }}"}
