# b: one of three
# c: one of three
- hosts: all
  gather_facts: false
  max_fail_percentage: 34
  tasks:
    - fail:
      when: inventory_hostname == 'a'
    - debug: {msg: one of three}
    - fail:
      when: inventory_hostname == 'b'
    - debug: {msg: never}
- hosts: all
  gather_facts: false
  tasks:
    - debug: {msg: never}
