# What harms no job, and so comes before the guard.

# The container's user id is not documented. Files that all may read, in a folder that only root may enter, are both
# safe and mountable.
- name: Make the private folder
  file:
    path: "{{ wooly_server_dir }}"
    state: directory
    owner: root
    group: root
    mode: "0700"

- name: Write the script that watches the server
  when: wooly_watch | bool or wooly_job_check | bool
  template:
    src: server-watch.sh.ftl
    dest: "{{ wooly_watch_script }}"
    follow: true
    owner: root
    group: root
    mode: "0644"
    validate: sh -n %s

- name: Write the node's part of Slurm's Prolog and Epilog
  when: wooly_job_check | bool or wooly_job_log | bool
  template:
    src: job-check.sh.ftl
    dest: "{{ wooly_server_dir }}/job-check.sh"
    follow: true
    owner: root
    group: root
    mode: "0644"
    validate: sh -n %s

- name: Remove the node's part of Slurm's Prolog and Epilog
  when: not (wooly_job_check | bool or wooly_job_log | bool)
  file: {path: "{{ wooly_server_dir }}/job-check.sh", state: absent}

- name: Give Docker its proxy
  wooly_proxy:
    path: "{{ wooly_proxy_path }}"
    proxy: "{{ wooly_way_out if wooly_node.runtime == 'docker' else none }}"
  # The address may hold a password.
  diff: false

- name: Get the image
  wooly_image:
    image: "{{ wooly_server_from }}"
    runtime: "{{ wooly_runtime }}"
    container: "{{ wooly_server_name }}"
    username: "{{ wooly_registry_username }}"
    password: "{{ wooly_registry_password }}"
    proxy: "{{ wooly_way_out }}"
  when: wooly_node.docker_answers
  register: wooly_image

- name: Keep the pinned name on its image
  wooly_pin:
    image: "{{ wooly_node.pinned_image }}"
    runtime: "{{ wooly_node.runtime }}"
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
    watch_unit: "{{ wooly_watch_unit }}"
    watch_template: "{{ 'server-watch.service.ftl' if wooly_watch | bool else none }}"
  when: wooly_node.docker_answers
  register: wooly_unit
