# Shorthands for the other roles. These are not settings.

# The flags, for templates: from -e or an INI file they come as text.
wooly_on:
  accounting: "{{ wooly_accounting | bool }}"
  apptainer: "{{ wooly_apptainer | bool }}"
  dedup: "{{ wooly_dedup | bool }}"
  job_check: "{{ wooly_job_check | bool }}"
  job_log: "{{ wooly_job_log | bool }}"
  swap: "{{ (wooly_swap or false) | bool }}"
  watch: "{{ wooly_watch | bool }}"

wooly_controller: "{{ groups.slurm_controller | default([]) | first | default(inventory_hostname) }}"
wooly_controller_conf: "{{ hostvars[wooly_controller].wooly_slurm_conf | default(wooly_slurm_conf) }}"
wooly_controller_bin_dir: "{{ hostvars[wooly_controller].wooly_slurm_bin_dir | default(wooly_slurm_bin_dir) }}"
wooly_in_slurm: "{{ wooly_cluster.nodes[wooly_slurm.node_name] | default({}) }}"

wooly_open_partitions: >-
  {{ wooly_cluster.partitions | dict2items
     | selectattr('key', 'in', wooly_in_slurm.partitions | default([]))
     | selectattr('value.state', 'eq', 'UP')
     | sort(attribute='value.default', reverse=true)
     | map(attribute='key') | list }}
wooly_is_planned: "{{ wooly_slurm.node_name in wooly_plan.nodes | default([]) }}"
wooly_exclusive_partitions: >-
  {{ [] if wooly_remove_exclusive | bool and wooly_is_planned
     else wooly_cluster.partitions | dict2items | selectattr('value.oversubscribe', 'eq', 'EXCLUSIVE') | map(attribute='key') | list }}

# How a sanity job is submitted. A task sets wooly_group for another kind than Wooly's.
wooly_job_group: "{{ wooly_group | default('wooly_nodes') }}"
wooly_own_partition: "{{ wooly_dedicated[wooly_job_group] }}"
wooly_job_partition: >-
  {{ wooly_sanity_partition
     or (wooly_own_partition if wooly_is_planned or wooly_own_partition in wooly_in_slurm.partitions | default([]) else '')
     or (wooly_open_partitions | difference(wooly_exclusive_partitions) + wooly_open_partitions) | first | default(none) }}
wooly_submission:
  # The jobs for gpu and shard only ask nvidia-smi, and several must fit at once.
  memory_mib: >-
    {{ [wooly_sanity_memory_mib | int if wooly_job_group == 'wooly_nodes' else 256, wooly_in_slurm.real_memory | default(1)] | min }}
  user: "{{ wooly_sanity_user }}"
  account: "{{ wooly_sanity_account }}"
  qos: "{{ wooly_sanity_qos }}"
  partition: "{{ wooly_job_partition }}"
  queue_time: "{{ wooly_sanity_wait }}"
  run_minutes: "{{ wooly_sanity_minutes }}"
  conf: "{{ wooly_slurm_conf }}"
  bin_dir: "{{ wooly_slurm_bin_dir }}"

wooly_live_counts: "{{ wooly_in_slurm.live_gres | default({}) }}"
wooly_offers_pool: >-
  {{ wooly_is_pooled and wooly_left_out is not defined and wooly_sick is not defined and not provision_deferred | default(false) }}
wooly_takes_gpus: >-
  {{ wooly_is_pooled and wooly_classic_gpus == 'replace' and wooly_live_counts | list | intersect(['gpu', 'shard', 'mps']) | length > 0 }}
# Whether the server is to get a card that a job may hold as gpu.
wooly_moves_gpus: "{{ wooly_takes_gpus or (wooly_is_split and wooly_classic.rearranged | default(false)) }}"

# drift goes on checking where plan and apply leave a node out, or stop.
# Whether this is a drift check that one node makes of itself. wooly_discover finds out.
wooly_checks_itself: false
wooly_drift: "{{ provision_drift | default(false) }}"

# The groups that this run sets up: gpu.yml and shard.yml narrow them. Any other node keeps what it has.
wooly_wanted_layers: "{{ wooly_only | default(['wooly_nodes', 'gpu_nodes', 'shard_nodes']) }}"
wooly_layers: "{{ groups | dict2items | selectattr('key', 'in', wooly_wanted_layers) | selectattr('value') | map(attribute='key') | sort }}"
wooly_is_leaving: "{{ wooly_state == 'absent' and 'wooly_nodes' in wooly_layers and 'wooly_nodes' in group_names }}"
wooly_is_split: "{{ wooly_classic_gpus == 'split' and wooly_state == 'present' and 'wooly_nodes' in group_names }}"
# Slurm's part of a split node is set up as that of a host in gpu_nodes.
wooly_own_layers: >-
  {{ wooly_layers | select('in', group_names) | reject('eq', 'wooly_nodes' if wooly_state == 'absent' else '') | list
     + (['gpu_nodes'] if wooly_is_split and 'wooly_nodes' in wooly_layers and group_names | intersect(['gpu_nodes', 'shard_nodes']) == [] else []) }}
wooly_with_pool: "{{ 'wooly_nodes' in wooly_layers }}"
wooly_is_pooled: "{{ 'wooly_nodes' in wooly_own_layers }}"
wooly_is_classic: "{{ 'gpu_nodes' in wooly_own_layers or 'shard_nodes' in wooly_own_layers }}"
wooly_offers_gpus: >-
  {{ wooly_classic.offer is defined and wooly_left_out is not defined and not provision_deferred | default(false) }}
wooly_classic_proofs: >-
  {{ wooly_own_layers | difference(['wooly_nodes']) | map('regex_replace', '(.+)_nodes', 'Run the \1 sanity jobs') | list }}
wooly_dedicated:
  wooly_nodes: "{{ wooly_partition or '' }}"
  gpu_nodes: "{{ wooly_gpu_partition or '' }}"
  shard_nodes: "{{ wooly_shard_partition or '' }}"

wooly_compute_hosts: >-
  {{ ['wooly_nodes', 'gpu_nodes', 'shard_nodes', 'slurm_compute'] | select('in', groups) | map('extract', groups) | flatten | unique }}
wooly_listed: "{{ wooly_compute_hosts + groups.slurm_controller | default([]) + groups.slurm_login | default([]) }}"
wooly_listing:
  addresses: "{{ dict(wooly_listed | zip(wooly_listed | map('extract', hostvars) | map(attribute='ansible_host', default=''))) }}"
  asked: "{{ dict(wooly_listed | zip(wooly_listed | map('extract', hostvars) | map(attribute='wooly_slurm.node_name', default=''))) }}"

wooly_server_unit: "/etc/systemd/system/{{ wooly_server_name }}.service"
wooly_tls_files: >-
  {{ [{'name': 'cert.pem', 'src': wooly_tls_cert_file}, {'name': 'key.pem', 'src': wooly_tls_key_file}] | selectattr('src') | list }}
wooly_server_files: >-
  {{ (['license.json', 'woolyai-server-config.toml'] + wooly_tls_files | map(attribute='name') | list)
     | map('regex_replace', '^', wooly_server_dir ~ '/') | list + [wooly_server_unit] }}
wooly_cache: "{{ wooly_dedup_dir }}/{{ wooly_server_name }}-cache"
wooly_firewall_path: "{{ wooly_server_dir }}/firewall.nft"
wooly_firewall_table: "{{ wooly_server_name | regex_replace('^(?=[0-9])|[^A-Za-z0-9]', '_') }}"
wooly_proxy_path: /etc/systemd/system/docker.service.d/woolyai-proxy.conf
wooly_watch_name: "{{ wooly_server_name }}-watch"
wooly_watch_unit: "/etc/systemd/system/{{ wooly_watch_name }}.service"
wooly_watch_script: "{{ wooly_server_dir }}/watch.sh"
wooly_gpus_note: "{{ wooly_server_dir }}/gpus-before.json"
wooly_server_checksums: "/run/{{ wooly_server_name }}/checksums"

wooly_client_from:
  release: "{{ wooly_client_release }}"
  url: "{{ wooly_client_url }}"
  path: "{{ wooly_client_source }}"
  releases: "{{ wooly_client_releases }}"
  files: "{{ wooly_client_files }}"
  checksums: "{{ wooly_client_checksums }}"

wooly_server_from:
  name: "{{ wooly_server_image }}"
  archive: "{{ wooly_server_archive }}"
  revision: "{{ wooly_server_revision }}"

# How this run gives jobs their variables. One that only takes nodes out leaves that as it is.
wooly_installs: "{{ wooly_with_pool and not wooly_only_leaves | default(false) }}"
wooly_carrier: "{{ wooly_injection if wooly_installs else '' }}"
wooly_task_prolog: "{{ wooly_prolog_path if wooly_carrier == 'task_prolog' else none }}"
wooly_job_script: "{{ wooly_helper_dir }}/job-variables.sh"
wooly_job_share: "{{ lookup('file', 'templates/job-share.sh').split('\n', 1)[1] | trim }}"
wooly_spank_path: "{{ wooly_helper_dir }}/woolyai.so"

# The scripts that slurm.conf is to name, and so every node must have.
wooly_script_paths: >-
  {{ {'TaskProlog': wooly_task_prolog,
      'Prolog': wooly_installs and (wooly_job_check | bool or wooly_job_log | bool) and (wooly_prolog_path | dirname) ~ '/woolyai-prolog.sh',
      'Epilog': wooly_installs and wooly_job_log | bool and (wooly_prolog_path | dirname) ~ '/woolyai-epilog.sh'}
     | dict2items | selectattr('value') | items2dict }}
wooly_scripts: "{{ wooly_script_paths | dict2items }}"
wooly_prolog_memo: "{{ wooly_controller_slurm.conf_dir }}/woolyai-site-task-prolog"
wooly_prolog_ledger: "{{ wooly_controller_slurm.conf_dir }}/woolyai-prolog-nodes"
wooly_chained_prolog: "{{ wooly_prolog_plan.own.TaskProlog }}"

# Whether the last pool goes in this run.
wooly_is_last: "{{ wooly_only_leaves and wooly_plan.pools | length == 0 }}"
# Whether slurm.conf may stop naming the scripts that are not wanted. A node that the run misses has not got the new way yet.
wooly_retires: >-
  {{ wooly_with_pool
     and (wooly_is_last or (wooly_installs and (wooly_injection in ['task_prolog', 'none'] or wooly_plan_reached_pools))) }}
wooly_settled: "{{ slurm_reload_waits is not defined and not wooly_awaits_site | default(false) }}"

# The variables of the hosts that are still in the play. Use these in run_once tasks only.
wooly_hosts: "{{ ansible_play_hosts | map('extract', hostvars) | list }}"
# A host that has dropped out keeps what was seen of it.
wooly_looked_at: "{{ wooly_listed | map('extract', hostvars) | selectattr('wooly_prolog_missing', 'defined') | list }}"
# A backup controller with files of its own needs the memo and the ledger too, for the day that it is in charge.
wooly_backups: >-
  {{ wooly_hosts | selectattr('inventory_hostname', 'in', groups.slurm_controller | difference([wooly_controller]))
     | selectattr('wooly_slurm.distribution', 'eq', 'local') | rejectattr('wooly_slurm.conf', 'eq', '') | list }}
wooly_controller_dirs: >-
  {{ [[wooly_controller, wooly_controller_slurm.conf_dir]]
     + wooly_backups | map(attribute='inventory_hostname') | zip(wooly_backups | map(attribute='wooly_slurm.conf_dir')) | list }}
wooly_coverage:
  prolog: "{{ wooly_scripts[0].value | default(wooly_prolog_path) }}"
  listing: "{{ wooly_listing }}"
  covered: "{{ wooly_looked_at | rejectattr('wooly_prolog_missing') | map(attribute='wooly_slurm.node_name') | list }}"
  lacking: "{{ wooly_looked_at | selectattr('wooly_prolog_missing') | map(attribute='wooly_slurm.node_name') | list }}"
  lost: "{{ ansible_play_hosts_all | difference(ansible_play_hosts + [wooly_controller]) }}"
  own_copies: >-
    {{ wooly_hosts | length > 1 and not wooly_cluster.configless
       and wooly_hosts | rejectattr('wooly_slurm.distribution', 'eq', 'local') | list | length == 0 }}
  shared: "{{ wooly_prolog_shared }}"
  allow_gaps: "{{ wooly_prolog_allow_gaps }}"
  max_held_percent: "{{ wooly_prolog_max_held_percent }}"

wooly_partition_wishes:
  dedicated: "{{ wooly_dedicated }}"
  default_mem_per_cpu: "{{ wooly_default_mem_per_cpu }}"
  remove_exclusive: "{{ wooly_remove_exclusive }}"
wooly_partitions_note: "{{ wooly_controller_slurm.conf_dir }}/woolyai-partitions-before.json"
