# a: pre | second | twice | topic | first alone | second | third | again | first alone
# b: pre | second | twice | topic | first alone | second | again | third
- hosts: pair
  gather_facts: false
  pre_tasks:
    - debug: {msg: pre}
      changed_when: true
      notify: second
  tasks:
    - debug: {msg: twice}
      changed_when: true
      notify: [second, first, second]
    - debug: {msg: topic}
      changed_when: inventory_hostname == 'a'
      notify: topic
    - include_tasks: tasks/flush.yml
      loop: [leaked]
    - debug: {msg: again}
      changed_when: true
      notify: "{{ 'first' if colour == 'red' else 'third' }}"
    - command: "false"
      ignore_errors: true
      notify: second
  handlers:
    - name: first
      debug: {msg: "first {{ item | default('alone') }}"}
    - name: second
      debug: {msg: second}
      listen: topic
    - name: third
      debug: {msg: third}
      listen: topic
