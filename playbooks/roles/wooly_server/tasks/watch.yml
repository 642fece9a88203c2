- name: Write the unit that watches the server
  template:
    src: server-watch.service.ftl
    dest: "{{ wooly_watch_unit }}"
    follow: true
    owner: root
    group: root
    mode: "0644"
  register: wooly_watch_copy

- name: Keep the watch running, and start it at boot
  systemd:
    name: "{{ wooly_watch_name }}"
    daemon_reload: "{{ wooly_watch_copy is changed }}"
    enabled: true
    state: "{{ 'restarted' if wooly_watch_copy is changed else 'started' }}"
