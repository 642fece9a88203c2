# a: 0x letter index | 1y letter index | flat 1 | flat 2 | flat 3 | 4 [1, 2, 3] True False All items completed | True [] True All items skipped | before nothing | before before nothing | True [True, False] One or more items failed
- hosts: a
  gather_facts: false
  tasks:
    - debug: {msg: "{{ index }}{{ letter }} {{ ansible_loop_var }} {{ ansible_index_var }}"}
      loop: [x, y]
      loop_control: {loop_var: letter, index_var: index}
    - debug: {msg: "flat {{ item }}"}
      with_items: [[1, 2], 3]
    - set_fact: {sum: "{{ sum | default(0) + item }}"}
      loop: [1, 2, 3]
      when: item != 2
      register: added
    - debug: {msg: "{{ sum }} {{ added.results | map(attribute='item') | list }} {{ added.results[1] is skipped }} {{ added is skipped }} {{ added.msg }}"}
    - debug: {msg: never}
      loop: []
      register: empty
    - debug: {msg: never}
      loop: [1]
      when: false
      register: none_ran
    - debug: {msg: "{{ empty is skipped }} {{ empty.results }} {{ none_ran is skipped }} {{ none_ran.msg }}"}
    - debug: {msg: never}
      loop: "{{ missing }}"
      when: missing is defined
    - debug: {msg: "before {{ previous.msg | default('nothing') }}"}
      loop: [1, 2]
      register: previous
    - assert: {that: item != 1}
      loop: [1, 2]
      register: checked
      ignore_errors: true
    - debug: {msg: "{{ checked is failed }} {{ checked.results | map(attribute='failed') | list }} {{ checked.msg }}"}
