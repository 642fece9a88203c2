# a: always ['a', 'b'] | going on | next play
# b: always ['a', 'b'] | going on | next play
# c: next play
- hosts: all
  gather_facts: false
  tasks:
    - meta: noop
    - block:
        - meta: end_host
          when: inventory_hostname == 'c'
      always:
        - debug: {msg: "always {{ ansible_play_hosts }}"}
    - meta: end_play
      when: inventory_hostname != 'a' and missing
    - debug: {msg: going on}
    - meta: end_play
      when: inventory_hostname == 'a'
    - debug: {msg: never}
- hosts: all
  gather_facts: false
  tasks:
    - debug: {msg: next play}
