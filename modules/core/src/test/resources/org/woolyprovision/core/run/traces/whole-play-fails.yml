# a: start
# b: start
- hosts: pair
  gather_facts: false
  tasks:
    - debug: {msg: start}
    - fail:
- hosts: c
  gather_facts: false
  tasks:
    - debug: {msg: never}
