# b: second play
# c: third play
- hosts: all
  gather_facts: false
  tasks:
    - fail:
      when: inventory_hostname == 'a'
- hosts: pair
  gather_facts: false
  tasks:
    - debug: {msg: second play}
    - fail:
- hosts: c
  gather_facts: false
  tasks:
    - debug: {msg: third play}
