- name: Stop the server that was started by hand
  when: wooly_node.by_hand and wooly_adopt | bool
  wooly_adopt:
    name: "{{ wooly_server_name }}"
    runtime: "{{ wooly_node.runtime }}"
  register: wooly_adoption
  notify: server changed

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

- name: Copy the TLS files
  loop: "{{ wooly_tls_files }}"
  loop_control: {label: "{{ item.name }}"}
  copy:
    src: "{{ item.src }}"
    dest: "{{ wooly_server_dir }}/{{ item.name }}"
    follow: true
    owner: root
    group: root
    mode: "0644"
  diff: false
  register: wooly_tls_copy
  notify: server changed

# The container's user id is not documented, so all may write here, and only root may enter the folder around it.
- name: Make the cache
  when: wooly_dedup | bool
  loop:
    - {path: "{{ wooly_cache }}", mode: "0700"}
    - {path: "{{ wooly_cache }}/shared_mem", mode: "1777"}
  loop_control: {label: "{{ item.path }}"}
  file:
    path: "{{ item.path }}"
    state: directory
    owner: root
    group: root
    mode: "{{ item.mode }}"
  notify: server changed

- name: Write the script that names the device files
  when: wooly_node.runtime == 'docker'
  template:
    src: server-devices.sh.ftl
    dest: "{{ wooly_server_dir }}/devices.sh"
    follow: true
    owner: root
    group: root
    mode: "0644"
  notify: server changed

- name: Keep other machines off the port
  wooly_firewall:
    table: "{{ wooly_firewall_table }}"
    path: "{{ wooly_firewall_path }}"
    rules: "{{ lookup('template', 'firewall.nft.ftl') if wooly_firewall | bool else none }}"
  vars: {provision_severity: high}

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

- name: Remove the files that the server no longer reads
  wooly_remove:
    files: >-
      {{ (['cert.pem', 'key.pem'] | reject('in', wooly_tls_files | map(attribute='name') | list) | list
          + ([] if wooly_node.runtime == 'docker' else ['devices.sh'])) | map('regex_replace', '^', wooly_server_dir ~ '/') | list }}
  diff: false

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

- import_tasks: watch.yml
  when: wooly_watch | bool

- import_tasks: unwatch.yml
  when: not wooly_watch | bool

- name: Note that the server is there
  set_fact: {wooly_has_server: true}
