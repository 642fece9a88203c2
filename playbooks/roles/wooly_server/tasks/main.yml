- name: Get the image
  wooly_image:
    image: "{{ wooly_server_from }}"
    container: "{{ wooly_server_name }}"
  notify: wooly changed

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
    owner: root
    group: root
    mode: "0644"
  diff: false
  notify: [server changed, wooly changed]

- name: Write the server's config
  template:
    src: server-config.toml.ftl
    dest: "{{ wooly_server_dir }}/woolyai-server-config.toml"
    owner: root
    group: root
    mode: "0644"
  notify: [server changed, wooly changed]

- name: Write the unit
  template:
    src: server.service.ftl
    dest: "/etc/systemd/system/{{ wooly_server_name }}.service"
    owner: root
    group: root
    mode: "0644"
  notify: [server changed, wooly changed]

- meta: flush_handlers

# The client must keep matching the server that runs.
- meta: end_host
  when: wooly_restart.busy | default(false)

- name: Keep the server running, and start it at boot
  systemd:
    name: "{{ wooly_server_name }}"
    enabled: true
    state: started
  notify: [Wait for the server, wooly changed]

- meta: flush_handlers

- name: Note that the server is ready
  set_fact: {wooly_has_server: true}
