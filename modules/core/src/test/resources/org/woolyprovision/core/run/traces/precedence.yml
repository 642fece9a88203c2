# a: base | first parameter | default inventory play role inventory | block task | fact extra | after include | after fact | tidy of first
# args: -e top=extra
- hosts: a
  gather_facts: false
  vars: {under_play: play, role_over_play: play, top: play, given: play}
  roles:
    - {role: first, given: parameter}
  tasks:
    - debug: {msg: "{{ only_default }} {{ over_defaults }} {{ under_play }} {{ role_over_play }} {{ hostvars.a.under_play }}"}
    - vars: {task_over_role: block, nested: block}
      block:
        - debug: {msg: "{{ task_over_role }} {{ nested }}"}
          vars: {nested: task}
    - set_fact: {rank: fact, top: fact}
    - debug: {msg: "{{ rank }} {{ top }}"}
      vars: {rank: task}
    - include_tasks: tasks/flip.yml
      vars: {rank: include}
    - import_tasks: tasks/flip.yml
      vars: {rank: import}
