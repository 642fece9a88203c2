# a: True True False True 0 False | handler
- hosts: a
  gather_facts: false
  tasks:
    - copy: {dest: "{{ own }}", content: text}
      check_mode: true
      register: copied
      notify: handler
    - command: touch {{ own }}
      check_mode: true
      register: raw
    - command: touch {{ own }} creates={{ own }}
      check_mode: true
      register: guarded
    - stat: {path: "{{ own }}"}
      register: file
    - debug: {msg: "{{ copied is changed }} {{ raw is skipped }} {{ raw is changed }} {{ guarded is changed }} {{ guarded.rc }} {{ file.stat.exists }}"}
  handlers:
    - name: handler
      debug: {msg: handler}
