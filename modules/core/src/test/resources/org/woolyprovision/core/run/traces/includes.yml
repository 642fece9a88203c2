# a: x1 | x2 | y1 | y2 | end unset
# b: x1 | x2
# c: z1 | z2 | end unset
- hosts: all
  gather_facts: false
  tasks:
    - include_tasks: tasks/inner.yml
      loop: "{{ ['z'] if inventory_hostname == 'c' else ['x', 'skip', 'y'] }}"
      loop_control: {loop_var: outer}
      when: outer != 'skip'
    - debug: {msg: "end {{ outer | default('unset') }}"}
