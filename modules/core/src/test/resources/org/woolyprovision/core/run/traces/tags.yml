# a: one | always | asked | inner tagged | inner untagged | inner tagged | handler
# args: --tags one,asked --skip-tags two
- hosts: a
  gather_facts: false
  tasks:
    - debug: {msg: untagged}
    - debug: {msg: one}
      tags: [one]
      changed_when: true
      notify: handler
    - debug: {msg: one and two}
      tags: [one, two]
    - debug: {msg: always}
      tags: [always]
    - debug: {msg: asked}
      tags: [never, asked]
    - include_tasks: tasks/tagged.yml
      tags: [one]
    - import_tasks: tasks/tagged.yml
      tags: [one]
    - include_tasks: tasks/tagged.yml
  handlers:
    - name: handler
      debug: {msg: handler}
