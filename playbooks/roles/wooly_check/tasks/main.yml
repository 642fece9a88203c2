- import_tasks: settings.yml

- name: Stop if the select plugin cannot share a node
  run_once: true
  any_errors_fatal: true
  fail:
    msg: |-
      SelectType is {{ wooly_cluster.select_type }}, and only select/cons_tres gives a node's GPUs or shards to several jobs by --gpus.
      Set SelectType=select/cons_tres yourself, at a time when no job runs: Slurm loses its jobs over that change. Nothing was changed.
  when:
    - wooly_layers | difference(['wooly_nodes']) | length > 0 or 'split' in wooly_hosts | map(attribute='wooly_part')
    - not wooly_cluster.select_type | lower is search('cons_tres$')

# A node that fails stays in the run, since it needs the task prolog and its copy of slurm.conf like any other.
- when: wooly_is_pooled or wooly_is_classic
  block:
    - import_tasks: node.yml
      when: wooly_is_pooled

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
        pooled: "{{ wooly_gpus if wooly_is_split else none }}"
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

# The controller may not have the file.
- name: Look for a task prolog from the vendor's guide
  when: wooly_part != '' and wooly_injection != 'none' and wooly_cluster.task_prolog is match('/')
  any_errors_fatal: true
  wooly_vendor_prolog:
    path: "{{ wooly_cluster.task_prolog }}"
    adopt: "{{ wooly_adopt | bool or wooly_drift }}"
  register: wooly_vendor_prolog

- name: Note whether there is one
  run_once: true
  set_fact:
    wooly_adopted: >-
      {{ wooly_cluster.task_prolog if wooly_hosts | map(attribute='wooly_vendor_prolog.found', default=false) | select | list else none }}

- name: Check the cluster
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true
  block:
    - import_tasks: coverage.yml

- import_tasks: owner.yml

- import_tasks: prolog.yml
  when: wooly_task_prolog is not none and wooly_slurm.node_name != ''

- import_tasks: hooks.yml
  when: "'Prolog' in wooly_script_paths and wooly_slurm.node_name != ''"
