# a: task | middle | late | flushed | early | post
- hosts: a
  gather_facts: false
  tasks:
    - debug: {msg: task}
      changed_when: true
      notify: middle
    - meta: flush_handlers
    - debug: {msg: flushed}
  post_tasks:
    - debug: {msg: post}
  handlers:
    - name: early
      debug: {msg: early}
    - name: middle
      debug: {msg: middle}
      changed_when: true
      notify: [late, early]
    - name: late
      debug: {msg: late}
