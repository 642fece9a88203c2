# a: play block red 4
- hosts: a
  gather_facts: false
  environment: {ONE: play, TWO: play, THREE: play}
  tasks:
    - environment: {TWO: block, THREE: block}
      block:
        - shell: echo $ONE $TWO $THREE $FOUR
          environment: {THREE: "{{ colour }}", FOUR: 4}
          register: said
    - debug: {msg: "{{ said.stdout }}"}
