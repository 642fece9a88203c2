# a: task | early | late | flushed | early | post
- hosts: a
  gather_facts: false
  tasks:
    - debug: {msg: task}
      changed_when: true
      notify: [early, late]
    - meta: flush_handlers
    - debug: {msg: flushed}
  post_tasks:
    - debug: {msg: post}
  handlers:
    - name: early
      debug: {msg: early}
    - name: late
      debug: {msg: late}
      changed_when: true
      notify: early
