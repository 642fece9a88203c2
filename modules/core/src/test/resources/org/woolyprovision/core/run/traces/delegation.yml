# a: a red unset | a red unset | handler
# b: b blue unset | b blue unset | handler
- hosts: pair
  gather_facts: false
  tasks:
    - set_fact: {mine: "{{ colour }}"}
      delegate_to: c
    - debug: {msg: "{{ inventory_hostname }} {{ mine }} {{ hostvars.c.mine | default('unset') }}"}
      delegate_to: "{{ item }}"
      loop: [c, localhost]
      changed_when: true
      notify: handler
  handlers:
    - name: handler
      debug: {msg: handler}
