- name: it answers
  args: {}
  result: {ping: pong}
