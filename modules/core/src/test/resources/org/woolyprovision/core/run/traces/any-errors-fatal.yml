# a: rescued | always
# b: rescued | always
- hosts: pair
  gather_facts: false
  any_errors_fatal: true
  tasks:
    - fail:
      ignore_errors: true
    - block:
        - fail:
          when: inventory_hostname == 'a'
        - debug: {msg: never}
      rescue:
        - debug: {msg: rescued}
    - block:
        - fail:
          when: inventory_hostname == 'b'
        - debug: {msg: never}
      always:
        - debug: {msg: always}
    - debug: {msg: never}
- hosts: c
  gather_facts: false
  tasks:
    - debug: {msg: never}
