# The container's user id is not documented. Files that all may read, in a folder that only root may enter, are both
# safe and mountable.
- name: Make the private folder
  file:
    path: "{{ wooly_server_dir }}"
    state: directory
    owner: root
    group: root
    mode: "0700"

- name: Copy the licence
  copy:
    src: "{{ wooly_license_file }}"
    dest: "{{ wooly_server_dir }}/license.json"
    follow: true
    owner: root
    group: root
    mode: "0644"
  diff: false
  register: wooly_licence_copy
  notify: server changed

- name: Write the server's config
  template:
    src: server-config.toml.ftl
    dest: "{{ wooly_server_dir }}/woolyai-server-config.toml"
    follow: true
    owner: root
    group: root
    mode: "0644"
  register: wooly_config_copy
  notify: server changed

- name: Write the unit
  template:
    src: server.service.ftl
    dest: "{{ wooly_server_unit }}"
    follow: true
    owner: root
    group: root
    mode: "0644"
  register: wooly_unit_copy
  notify: server changed

- name: Look at the running server
  wooly_running:
    name: "{{ wooly_server_name }}"
    port: "{{ wooly_port }}"
    image_id: "{{ wooly_pin.image_id | default('') }}"
    unit: "{{ wooly_server_unit }}"
    checksums: "{{ wooly_server_checksums }}"
    # That it has not read a file which this run writes is no news.
    files: "{{ [] if wooly_server_written else wooly_server_files }}"
    timeout: "{{ wooly_server_wait }}"
  when: wooly_node.docker_answers
  register: wooly_running

- name: Owe the server a restart
  owe: {handler: server changed}
  vars: {provision_severity: ignore}
  when: wooly_running.stale | default(false)

- name: Keep the server running, and start it at boot
  systemd:
    name: "{{ wooly_server_name }}"
    enabled: true
    state: started
  when: not wooly_server_written and not wooly_running.stale | default(false)
  notify: [Wait for the server, serving changed]

- name: Note that the server is there
  set_fact: {wooly_has_server: true}
