- name: Check the licence
  when: wooly_is_pooled
  wooly_license:
    file: "{{ wooly_license_file }}"

- name: Check the settings
  when: wooly_is_pooled or wooly_is_classic
  wooly_settings:
    client: "{{ wooly_client_from if wooly_is_pooled else none }}"
    image: "{{ wooly_server_from if wooly_is_pooled else none }}"
    port: "{{ wooly_port }}"
    classic_gpus: "{{ wooly_classic_gpus }}"
    paths:
      wooly_client_config: "{{ wooly_client_config }}"
      wooly_client_dir: "{{ wooly_client_dir }}"
      wooly_prolog_path: "{{ wooly_prolog_path }}"
      wooly_server_dir: "{{ wooly_server_dir }}"
      wooly_server_entrypoint: "{{ wooly_server_entrypoint }}"
      wooly_server_home: "{{ wooly_server_home }}"
    names:
      wooly_client_preload: "{{ wooly_client_preload }}"
      wooly_feature_prefix: "{{ wooly_feature_prefix }}"
      wooly_gres_name: "{{ wooly_gres_name }}"
      wooly_server_name: "{{ wooly_server_name }}"
    numbers:
      wooly_default_mem_per_cpu: "{{ wooly_default_mem_per_cpu }}"
      wooly_gpu_count: "{{ wooly_gpu_count }}"
      wooly_gpu_timeout: "{{ wooly_gpu_timeout }}"
      wooly_max_failed_percent: "{{ wooly_max_failed_percent }}"
      wooly_pool_mib: "{{ wooly_pool_mib }}"
      wooly_reserve_mib: "{{ wooly_reserve_mib }}"
      wooly_sanity_memory_mib: "{{ wooly_sanity_memory_mib }}"
      wooly_sanity_minutes: "{{ wooly_sanity_minutes }}"
      wooly_sanity_vram_mib: "{{ wooly_sanity_vram_mib }}"
      wooly_sanity_wait: "{{ wooly_sanity_wait }}"
      wooly_server_space_mib: "{{ wooly_server_space_mib }}"
      wooly_server_wait: "{{ wooly_server_wait }}"
      wooly_slurm_wait: "{{ wooly_slurm_wait }}"

- name: Check the settings of the task prolog
  run_once: true
  when: wooly_with_pool
  wooly_prolog_settings:
    injection: "{{ wooly_injection }}"
    shared: "{{ wooly_prolog_shared }}"
    writer: "{{ wooly_prolog_writer }}"
    shared_wait: "{{ wooly_prolog_shared_wait }}"
    allow_gaps: "{{ wooly_prolog_allow_gaps }}"
    max_held_percent: "{{ wooly_prolog_max_held_percent }}"
    hosts: "{{ groups.all }}"

- name: Check the settings of gpu, shard and the partitions
  when: wooly_is_pooled or wooly_is_classic
  wooly_classic_settings:
    groups: "{{ group_names }}"
    classic_gpus: "{{ wooly_classic_gpus }}"
    type: "{{ wooly_gpu_type }}"
    shards_per_gpu: "{{ wooly_shards_per_gpu }}"
    remove_exclusive: "{{ wooly_remove_exclusive }}"
    partitions: "{{ wooly_dedicated }}"

- name: Stop if the select plugin cannot share a node
  run_once: true
  any_errors_fatal: true
  fail:
    msg: |-
      SelectType is {{ wooly_cluster.select_type }}, and only select/cons_tres gives a node's GPUs or shards to several jobs by --gpus.
      Set SelectType=select/cons_tres yourself, at a time when no job runs: Slurm loses its jobs over that change. Nothing was changed.
  when:
    - wooly_layers | difference(['wooly_nodes']) | length > 0
    - not wooly_cluster.select_type | lower is search('cons_tres$')

# A node that fails stays in the run, since it needs the task prolog and its copy of slurm.conf like any other.
- when: wooly_is_pooled or wooly_is_classic
  block:
    - name: Check the node
      when: wooly_is_pooled
      wooly_check:
        image: "{{ wooly_server_from }}"
        drivers:
          cuda: "{{ wooly_server_cuda }}"
          minimum: "{{ wooly_minimum_drivers }}"
          shipped: "{{ wooly_shipped_drivers }}"
        container: "{{ wooly_server_name }}"
        port: "{{ wooly_port }}"
        client: "{{ wooly_client_from }}"
        client_dir: "{{ wooly_client_dir }}"
        reserve_mib: "{{ wooly_reserve_mib }}"
        pool_mib: "{{ wooly_pool_mib }}"
        gpu_count: "{{ wooly_gpu_count }}"
        image_space_mib: "{{ wooly_server_space_mib }}"
        classic_gpus: "{{ wooly_classic_gpus }}"
        timeout: "{{ wooly_gpu_timeout }}"
        slurm: "{{ wooly_node_in_slurm }}"
      register: wooly_node

    - name: Check the node's GPUs and their lines
      when: wooly_is_classic
      wooly_classic_check:
        slurm: "{{ wooly_node_in_slurm }}"
        declared: "{{ wooly_in_slurm.typed_gres | default({}) }}"
        type: "{{ wooly_gpu_type }}"
        shards_per_gpu: "{{ wooly_shards_per_gpu if 'shard_nodes' in wooly_own_layers else none }}"
        gpu_count: "{{ wooly_gpu_count }}"
        pool: "{{ wooly_gres_name }}"
        classic_gpus: "{{ wooly_classic_gpus }}"
        timeout: "{{ wooly_gpu_timeout }}"
        conf: "{{ wooly_slurm_conf }}"
        bin_dir: "{{ wooly_slurm_bin_dir }}"
      register: wooly_classic
  rescue:
    - name: Leave the node out
      set_fact: {wooly_left_out: "{{ ansible_failed_result.msg }}"}
      when: not wooly_drift or ansible_failed_result.problems is not defined

    # Each problem is a finding already, and must not hide the node's others.
    - name: Go on checking the node
      set_fact: {wooly_sick: true}
      when: wooly_left_out is not defined

- name: Count the nodes that failed
  run_once: true
  set_fact:
    wooly_too_many_failed: >-
      {{ wooly_hosts | selectattr('wooly_left_out', 'defined') | list | length * 100
         > wooly_max_failed_percent | int * (wooly_layers | map('extract', groups) | flatten | intersect(ansible_play_hosts_all) | length) }}

- name: Stop if too many nodes failed
  fail:
    msg: |-
      {{ wooly_left_out }}
      Nothing was changed on any host, since more than {{ wooly_max_failed_percent }}% of the GPU nodes failed their checks.
  when: wooly_left_out is defined and wooly_too_many_failed and not wooly_drift
  any_errors_fatal: true

- import_tasks: owner.yml

- name: Check the cluster
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true
  block:
    - import_tasks: coverage.yml

- import_tasks: prolog.yml
  when: wooly_task_prolog is not none and wooly_slurm.node_name != ''
