- name: Make the libraries' folder
  file:
    path: "{{ wooly_client_dir }}"
    state: directory
    owner: root
    group: root
    mode: "0755"
  notify: serving changed

- name: Copy the libraries
  wooly_client:
    source: "{{ wooly_client_from }}"
    dest: "{{ wooly_client_dir }}"
  vars: {provision_severity: high}
  notify: serving changed

- import_tasks: ../../wooly_common/tasks/folder.yml
  vars: {wooly_file: "{{ wooly_client_config }}"}

- name: Write the client's config
  template:
    src: client-config.toml.ftl
    dest: "{{ wooly_client_config }}"
    follow: true
    owner: root
    group: root
    mode: "0644"
  notify: serving changed

- name: Note that the client is there
  set_fact: {wooly_has_client: true}
