- name: tidy
  debug: {msg: "tidy of {{ role_name }}"}
