- debug: {msg: "{{ role_name }} {{ given | default('none') }}"}
  changed_when: true
  notify: tidy
