# What harms no job, and so comes before the guard.

- name: Get the image
  wooly_image:
    image: "{{ wooly_server_from }}"
    container: "{{ wooly_server_name }}"
  when: wooly_node.docker_answers
  register: wooly_image

- name: Keep the pinned name on its image
  wooly_pin:
    image: "{{ wooly_node.pinned_image }}"
    fresh: "{{ wooly_image is changed }}"
  vars: {provision_severity: "{{ 'ignore' if wooly_image is changed else '' }}"}
  when: wooly_node.docker_answers
  register: wooly_pin

- name: See whether systemd must read its units again
  wooly_unit:
    name: "{{ wooly_server_name }}"
    unit: "{{ wooly_server_unit }}"
    template: server.service.ftl
    checksums: "{{ wooly_server_checksums }}"
  when: wooly_node.docker_answers
  register: wooly_unit
