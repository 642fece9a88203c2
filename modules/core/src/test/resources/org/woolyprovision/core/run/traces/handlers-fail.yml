# a: task | after | flushed
# b: task | rescued | after
# c: task
- hosts: all
  gather_facts: false
  tasks:
    - debug: {msg: task}
      changed_when: true
      notify: [breaks, after]
    - fail:
      when: inventory_hostname == 'c'
    - block:
        - meta: flush_handlers
        - debug: {msg: flushed}
      rescue:
        - debug: {msg: rescued}
  handlers:
    - name: breaks
      fail:
      when: inventory_hostname == 'b'
    - name: after
      debug: {msg: after}
