# Takes the server and the client off a node that has lost its pool.

- vars:
    provision_guard:
      settings: wooly
      wooly_guard:
        node: "{{ wooly_slurm.node_name }}"
        name: "{{ wooly_server_name }}"
        # Its jobs had ended before the pool went.
        gres: ""
        conf: "{{ wooly_slurm_conf }}"
        bin_dir: "{{ wooly_slurm_bin_dir }}"
      batches: false
  block:
    - import_tasks: ../../wooly_common/tasks/no_unit.yml
      vars: {wooly_old_unit: "{{ wooly_watch_name }}.service"}

    - import_tasks: ../../wooly_common/tasks/no_unit.yml
      vars: {wooly_old_unit: "{{ wooly_server_name }}.service"}

    - name: Open the port again
      wooly_firewall:
        table: "{{ wooly_firewall_table }}"
        path: "{{ wooly_firewall_path }}"

    - name: Unpin the images
      wooly_unpin: {}

    - name: Take Docker's proxy away
      wooly_proxy: {path: "{{ wooly_proxy_path }}"}
      diff: false

    - name: Remove the server's files
      wooly_remove:
        files: >-
          {{ ['license.json', 'woolyai-server-config.toml', 'cert.pem', 'key.pem', 'devices.sh', 'job-check.sh']
             | map('regex_replace', '^', wooly_server_dir ~ '/') | list + [wooly_watch_script, wooly_gpus_note] }}
        folders: ["{{ wooly_server_dir }}"]
      diff: false

    # Nodes may share /usr/local.
    - name: Remove the client's files
      throttle: 1
      wooly_remove:
        files: ["{{ wooly_client_config }}"]
        libraries: "{{ wooly_client_dir }}"
        folders: ["{{ wooly_client_dir }}"]
        shared: "{{ wooly_is_last }}"
