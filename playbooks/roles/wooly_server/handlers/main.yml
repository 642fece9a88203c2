- name: See whether jobs are using the server
  listen: server changed
  wooly_idle:
    handler: Restart the server
    gres: "{{ wooly_gres_name }}"
    name: "{{ wooly_server_name }}"
    force: "{{ wooly_on_busy == 'force' }}"
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"
  register: wooly_restart

- name: Restart the server
  systemd:
    name: "{{ wooly_server_name }}"
    daemon_reload: true
    enabled: true
    state: restarted
  notify: [Wait for the server, wooly changed]

- name: Wait for the server
  wooly_ready:
    name: "{{ wooly_server_name }}"
    port: "{{ wooly_port }}"
    line: "{{ wooly_server_ready_line }}"
    timeout: "{{ wooly_server_wait }}"
