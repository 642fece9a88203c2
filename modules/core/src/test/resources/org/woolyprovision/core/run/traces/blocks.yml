# a: body | always | ['a', 'b'] of ['a', 'b', 'c'] | next play
# b: Breaks no blue | rescued | always | ['a', 'b'] of ['a', 'b', 'c'] | next play
# c: Breaks no green | always
- hosts: all
  gather_facts: false
  tasks:
    - block:
        - name: Breaks
          fail: {msg: "no {{ colour }}"}
          when: inventory_hostname != 'a'
        - debug: {msg: body}
      rescue:
        - debug: {msg: "{{ ansible_failed_task.name }} {{ ansible_failed_result.msg }}"}
        - fail:
          when: inventory_hostname == 'c'
        - debug: {msg: rescued}
      always:
        - debug: {msg: always}
    - debug: {msg: "{{ ansible_play_hosts }} of {{ ansible_play_hosts_all }}"}
- hosts: all
  gather_facts: false
  tasks:
    - debug: {msg: next play}
