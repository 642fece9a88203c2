# a: base | first none | first parameter | hidden seen p | hidden seen q | unseen default | tidy of first
- hosts: a
  gather_facts: false
  roles:
    - first
    - first
    - {role: first, given: parameter}
  tasks:
    - include_role: {name: hidden}
      loop: [p, q]
    - debug: {msg: "{{ inside | default('unseen') }} {{ only_default }}"}
