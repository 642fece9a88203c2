# Decides what Slurm's files should say, and registers it as wooly_plan.

- name: Offer the node's pool
  when: wooly_offers_pool
  set_fact:
    wooly_member:
      name: "{{ wooly_slurm.node_name }}"
      pool_mib: "{{ wooly_node.pool_mib }}"
      gpu_count: "{{ wooly_node.gpus | length }}"
      classic_gpus: "{{ wooly_classic_gpus }}"
      serving: "{{ wooly_has_server is defined and wooly_has_client is defined }}"

- name: Offer the node's GPUs
  when: wooly_offers_gpus
  set_fact:
    wooly_classic_member:
      name: "{{ wooly_slurm.node_name }}"
      groups: "{{ wooly_own_layers | difference(['wooly_nodes']) }}"
      offer: "{{ wooly_classic.offer }}"
      cached: "{{ wooly_slurm.distribution == 'configless' }}"

- name: Work out what Slurm's files should say
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true
  wooly_slurm_plan:
    members: "{{ wooly_hosts | selectattr('wooly_member', 'defined') | map(attribute='wooly_member') | select | list }}"
    classic: "{{ wooly_hosts | selectattr('wooly_classic_member', 'defined') | map(attribute='wooly_classic_member') | select | list }}"
    groups: "{{ wooly_layers }}"
    prolog: "{{ wooly_task_prolog }}"
    gres: "{{ wooly_gres_name }}"
    feature_prefix: "{{ wooly_feature_prefix }}"
    partitions:
      dedicated: "{{ wooly_dedicated }}"
      default_mem_per_cpu: "{{ wooly_default_mem_per_cpu }}"
      remove_exclusive: "{{ wooly_remove_exclusive }}"
    conf: "{{ wooly_controller_conf }}"
    bin_dir: "{{ wooly_controller_bin_dir }}"
  register: wooly_plan
