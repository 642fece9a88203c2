- debug: {msg: "{{ outer }}{{ item }}"}
  loop: [1, 2]
- fail:
  when: outer == 'x' and inventory_hostname == 'b'
