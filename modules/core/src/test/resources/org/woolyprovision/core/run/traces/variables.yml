# a: one! two! | fine default /opt/bin | ['pair'] a {} True | {{ colour }} | not set
- hosts: a
  gather_facts: false
  vars:
    late: "{{ base }}!"
    partly: {good: fine, bad: "{{ missing }}"}
    paths: {root: /opt, bin: "{{ paths.root }}/bin"}
  tasks:
    - set_fact: {base: one}
    - set_fact: {frozen: "{{ late }}"}
    - set_fact: {base: two}
    - debug: {msg: "{{ frozen }} {{ late }}"}
    - debug: {msg: "{{ partly.good }} {{ partly.bad | default('default') }} {{ paths.bin }}"}
    - debug: {msg: "{{ group_names }} {{ ansible_host }} {{ ansible_facts }} {{ hostvars.b.playbook_dir == playbook_dir }}"}
    - command: echo {{ '{{ colour }}' }}
      register: said
    - debug: {msg: "{{ said.stdout }}"}
    - set_fact: {lost: value}
      failed_when: true
      ignore_errors: true
    - debug: {msg: "{{ lost | default('not set') }}"}
