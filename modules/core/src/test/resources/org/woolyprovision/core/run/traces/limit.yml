# a: ['a', 'c'] ['a', 'b'] blue all:!b
# c: ['a', 'c'] ['a', 'b'] blue all:!b
# args: --limit all:!b
- hosts: all
  gather_facts: false
  tasks:
    - debug: {msg: "{{ ansible_play_hosts_all }} {{ groups.pair }} {{ hostvars.b.colour }} {{ ansible_limit }}"}
    - debug: {msg: never}
      tags: [never]
