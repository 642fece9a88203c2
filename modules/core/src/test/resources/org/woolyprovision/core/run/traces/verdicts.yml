# a: 3 False False | False False | broken True
- hosts: a
  gather_facts: false
  tasks:
    - shell: echo out; exit 3
      register: three
      changed_when: three.stdout != 'out'
      failed_when: [three.rc != 0, three.rc != 3]
    - debug: {msg: "{{ three.rc }} {{ three is changed }} {{ three is failed }}"}
    - slurp: {src: "{{ own }}.absent"}
      register: absent
      failed_when: false
    - debug: {msg: "{{ absent is failed }} {{ absent.content is defined }}"}
    - debug: {msg: "{{ missing }}"}
      register: broken
      ignore_errors: true
    - debug: {msg: "broken {{ broken is failed }}"}
