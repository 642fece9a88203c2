- name: Owe a sanity job
  listen: [wooly changed]
  owe: {handler: Run the sanity job}
  when: "'wooly_nodes' in group_names and wooly_state == 'present'"
