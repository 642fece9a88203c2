# Only for speed: each path that a later task reads and that is missing here costs every run one more round trip.

- name: Read the host's files ahead
  read_ahead:
    paths:
      - "{{ wooly_client_dir }}/{{ wooly_client_preload }}"
      - "{{ wooly_client_config }}"
      - "{{ wooly_job_script }}"
      - "{{ wooly_spank_path }}"
    files: >-
      {{ [wooly_prolog_path, '/var/lib/woolyai-parts', provision_state_dir | default('/var/lib/wooly-provision') ~ '/owed.json']
         + wooly_script_paths.values() | list }}

- name: Read the controller's notes ahead
  when: inventory_hostname == wooly_controller
  read_ahead:
    paths: ["{{ wooly_guide_path }}", /etc/woolyai-keeper.sh, /etc/systemd/system/woolyai-keeper.service, /etc/systemd/system/woolyai-keeper.timer]
    files: >-
      {{ ['prolog-nodes', 'site-task-prolog', 'site-prolog', 'site-epilog', 'partitions-before.json', 'client-checksums']
         | map('regex_replace', '^', wooly_controller_slurm.conf_dir ~ '/woolyai-') | list }}

- name: Read the server's files ahead
  when: wooly_is_pooled
  read_ahead:
    paths: >-
      {{ ['license.json', 'woolyai-server-config.toml', 'cert.pem', 'key.pem', 'devices.sh', 'job-check.sh']
         | map('regex_replace', '^', wooly_server_dir ~ '/') | list
         + wooly_client_files | map('regex_replace', '^', wooly_client_dir ~ '/') | list
         + [wooly_watch_script, wooly_firewall_path, wooly_proxy_path, '/etc/systemd/system/multi-user.target.wants/' ~ wooly_watch_name ~ '.service'] }}
    files: ["{{ wooly_server_unit }}", "{{ wooly_watch_unit }}"]
    folders: ["{{ wooly_client_dir }}"]
    units: "{{ [wooly_server_name] + ([wooly_watch_name] if wooly_on.watch else []) }}"
