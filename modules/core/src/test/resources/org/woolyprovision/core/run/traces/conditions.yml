# a: both hold | False False ran | after flip | end
# b: True False Conditional result was False | after flip | end
- hosts: pair
  gather_facts: false
  vars: {go: true}
  tasks:
    - debug: {msg: both hold}
      when: [colour is defined, colour == 'red']
      register: result
    - debug: {msg: "{{ result is skipped }} {{ result.changed }} {{ result.skip_reason | default('ran') }}"}
    - debug: {msg: never}
      when: [missing is defined, missing.deep]
    - include_tasks: tasks/flip.yml
      when: go
    - set_fact: {go: true}
    - import_tasks: tasks/flip.yml
      when: go
    - debug: {msg: end}
