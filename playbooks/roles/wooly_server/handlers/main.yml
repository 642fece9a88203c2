# These run under the node's guard, so no job meets a server that has not passed them.

- name: Restart the server
  listen: server changed
  vars: {provision_rollback: host}
  systemd:
    name: "{{ wooly_server_name }}"
    daemon_reload: "{{ wooly_unit.daemon_reload | default(true) }}"
    enabled: true
    state: restarted
  notify: [Wait for the server, serving changed]

- name: Wait for the server
  vars: {provision_rollback: host}
  wooly_ready:
    name: "{{ wooly_server_name }}"
    port: "{{ wooly_port }}"
    line: "{{ wooly_server_ready_line }}"
    watch: "{{ wooly_watch_script }}"
    timeout: "{{ wooly_server_wait }}"

- name: Try the server
  listen: serving changed
  when: wooly_trial | bool
  vars: {provision_rollback: host}
  wooly_trial:
    name: "{{ wooly_server_name }}"
    preload: "{{ wooly_client_dir }}/{{ wooly_client_preload }}"
    config: "{{ wooly_client_config }}"
    suffix: "{{ wooly_device_suffix }}"
    python: "{{ wooly_sanity_python }}"
    vram_mib: "{{ [wooly_sanity_vram_mib | int, wooly_node.pool_mib] | min }}"
    user: "{{ wooly_sanity_user }}"
    run_minutes: "{{ wooly_sanity_minutes }}"

- name: Run the sanity job while the node is held
  listen: serving changed
  when: wooly_takes_jobs
  vars: {provision_rollback: host}
  throttle: "{{ wooly_sanity_at_once }}"
  wooly_sanity:
    script: sanity-job.sh.ftl
    program: templates/sanity-sums.py
    gres: "{{ wooly_gres_name }}"
    vram_mib: "{{ [wooly_sanity_vram_mib | int, wooly_live_counts[wooly_gres_name]] | min }}"
    job: "{{ wooly_submission }}"

- name: Owe the sanity job until Slurm can run it
  listen: serving changed
  when: not wooly_takes_jobs
  owe: {handler: Run the sanity job}
