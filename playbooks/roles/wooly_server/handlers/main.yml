- name: Restart the server
  listen: server changed
  vars: {provision_rollback: host}
  wooly_restart:
    name: "{{ wooly_server_name }}"
    gres: "{{ wooly_gres_name }}"
    force: "{{ wooly_on_busy == 'force' }}"
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"
  register: wooly_restart
  notify: [Wait for the server, wooly changed]

- name: Wait for the server
  vars: {provision_rollback: host}
  wooly_ready:
    name: "{{ wooly_server_name }}"
    port: "{{ wooly_port }}"
    line: "{{ wooly_server_ready_line }}"
    timeout: "{{ wooly_server_wait }}"
    gres: "{{ wooly_gres_name }}"
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"
