# a: pre | task | post
# b: pre | task | post | Second blue red ['c', 'b']
# c: Second unset red ['c', 'b']
- hosts: pair
  gather_facts: false
  post_tasks:
    - debug: {msg: post}
  tasks:
    - debug: {msg: task}
    - set_fact: {kept: "{{ colour }}"}
  pre_tasks:
    - debug: {msg: pre}
- hosts: nobody
  tasks:
    - debug: {msg: never}
- name: Second
  hosts: "{{ groups.rest + ['b'] }}"
  gather_facts: false
  tasks:
    - debug: {msg: "{{ ansible_play_name }} {{ kept | default('unset') }} {{ hostvars.a.kept }} {{ ansible_play_hosts }}"}
