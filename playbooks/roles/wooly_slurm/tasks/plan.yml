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

- name: Give up the node's pool
  when: wooly_is_leaving and wooly_in_slurm != {} and not provision_deferred | default(false)
  set_fact:
    wooly_leaver:
      name: "{{ wooly_slurm.node_name }}"
      before: "{{ none if wooly_is_classic else wooly_gpus_before.before | default(none) }}"

- name: Note which nodes the run has reached
  run_once: true
  set_fact:
    wooly_leavers: "{{ wooly_hosts | selectattr('wooly_leaver', 'defined') | map(attribute='wooly_leaver') | select | list }}"
    wooly_plan_reached_pools: "{{ groups.wooly_nodes | default([]) | difference(ansible_play_hosts) | length == 0 }}"

- name: Work out what Slurm's files should say
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true
  wooly_slurm_plan:
    members: "{{ wooly_hosts | selectattr('wooly_member', 'defined') | map(attribute='wooly_member') | select | list }}"
    classic: "{{ wooly_hosts | selectattr('wooly_classic_member', 'defined') | map(attribute='wooly_classic_member') | select | list }}"
    leaving: "{{ wooly_leavers | map(attribute='name') | list }}"
    groups: "{{ wooly_layers }}"
    prolog: "{{ wooly_task_prolog }}"
    gres: "{{ wooly_gres_name }}"
    feature_prefix: "{{ wooly_feature_prefix }}"
    partitions: "{{ wooly_partition_wishes }}"
    conf: "{{ wooly_controller_conf }}"
    bin_dir: "{{ wooly_controller_bin_dir }}"
    ask_controller: "{{ not wooly_checks_itself }}"
  register: wooly_plan

- run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true
  block:
    - name: Work out what should leave them
      wooly_slurm_undo:
        leaving: "{{ wooly_leavers }}"
        last: "{{ wooly_is_last }}"
        staying: "{{ wooly_hosts | map(attribute='wooly_classic_member.name', default='') | select | list }}"
        gres: "{{ wooly_gres_name }}"
        feature_prefix: "{{ wooly_feature_prefix }}"
        wishes: >-
          {{ none if wooly_is_last and not (groups.gpu_nodes | default([]) or groups.shard_nodes | default([])) else wooly_partition_wishes }}
        planned: "{{ wooly_plan.partitions }}"
        note: "{{ wooly_partitions_note }}"
        conf: "{{ wooly_controller_conf }}"
        bin_dir: "{{ wooly_controller_bin_dir }}"
      register: wooly_undo

    - name: See whether accounting is to count the pool
      when: wooly_with_pool and (wooly_plan.pools | length > 0 or wooly_is_last)
      wooly_accounting:
        gres: "{{ wooly_gres_name }}"
        wanted: "{{ wooly_accounting | bool and not wooly_is_last }}"
        conf: "{{ wooly_controller_conf }}"
        bin_dir: "{{ wooly_controller_bin_dir }}"
      register: wooly_tres
