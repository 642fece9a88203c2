# a: start | rescued
# b: start | rescued
- hosts: pair
  gather_facts: false
  any_errors_fatal: true
  tasks:
    - debug: {msg: start}
    - block:
        - include_tasks: tasks/flip.yml
          when: inventory_hostname == 'a' or missing
        - debug: {msg: never}
      rescue:
        - debug: {msg: rescued}
