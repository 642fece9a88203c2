# a: once | red once | handler
# b: red once
# c: red once
- hosts: all
  gather_facts: false
  tasks:
    - set_fact: {shared: "{{ colour }}"}
      run_once: true
    - debug: {msg: once}
      run_once: true
      register: result
      changed_when: true
      notify: handler
    - debug: {msg: never}
      run_once: true
      when: inventory_hostname != 'a'
    - debug: {msg: "{{ shared }} {{ result.msg }}"}
    - meta: flush_handlers
    - fail:
      run_once: true
    - debug: {msg: never}
  handlers:
    - name: handler
      debug: {msg: handler}
