- import_tasks: variables.yml

- name: Note the settings that all hosts must share
  set_fact:
    wooly_part: "{{ 'split' if wooly_is_pooled and wooly_is_split else 'pool' if wooly_is_pooled else 'leaving' if wooly_is_leaving else '' }}"
    wooly_cluster_wide:
      wooly_accounting: "{{ wooly_on.accounting }}"
      wooly_default_mem_per_cpu: "{{ wooly_default_mem_per_cpu }}"
      wooly_edit_generated_conf: "{{ wooly_edit_generated_conf }}"
      wooly_feature_prefix: "{{ wooly_feature_prefix }}"
      wooly_gpu_partition: "{{ wooly_gpu_partition }}"
      wooly_gres_name: "{{ wooly_gres_name }}"
      wooly_helper_dir: "{{ wooly_helper_dir }}"
      wooly_injection: "{{ wooly_injection }}"
      wooly_job_check: "{{ wooly_on.job_check }}"
      wooly_job_log: "{{ wooly_on.job_log }}"
      wooly_manage_slurm: "{{ wooly_manage_slurm }}"
      wooly_max_failed_percent: "{{ wooly_max_failed_percent }}"
      wooly_partition: "{{ wooly_partition }}"
      wooly_prolog_allow_gaps: "{{ wooly_prolog_allow_gaps }}"
      wooly_prolog_max_held_percent: "{{ wooly_prolog_max_held_percent }}"
      wooly_prolog_path: "{{ wooly_prolog_path }}"
      wooly_remove_exclusive: "{{ wooly_remove_exclusive }}"
      wooly_shard_partition: "{{ wooly_shard_partition }}"
      wooly_prolog_shared: "{{ wooly_prolog_shared }}"
      wooly_prolog_writer: "{{ wooly_prolog_writer }}"
      with wooly_prolog_shared, the client's place: >-
        {{ [wooly_client_dir, wooly_client_preload, wooly_client_config, wooly_server_dir] if wooly_prolog_shared | bool else [] }}

- name: Check the inventory
  wooly_groups:
    controllers: "{{ groups.slurm_controller | default([]) }}"
    groups: "{{ wooly_wanted_layers }}"
    nodes: "{{ wooly_layers | map('extract', groups) | flatten }}"
    cluster_wide: "{{ wooly_hosts | map(attribute='wooly_cluster_wide') | list }}"
  run_once: true

- name: Note whether this run only takes Wooly away
  run_once: true
  set_fact:
    wooly_only_leaves: "{{ wooly_hosts | map(attribute='wooly_part') | select | unique | list == ['leaving'] }}"

# As under `clush ... drift -c local -l NODE`. Thousands may do so at once, so the node's own files stand for the controller.
- name: Note that the node checks itself
  when: >-
    wooly_drift and ansible_connection == 'local' and 'ansible_connection' not in hostvars[inventory_hostname]
    and ansible_play_hosts_all == [inventory_hostname] and 'slurm_controller' not in group_names
  set_fact: {wooly_checks_itself: true, wooly_controller: "{{ inventory_hostname }}"}

- import_tasks: controller.yml
  run_once: true
  when: groups.slurm_controller | default([]) | length > 1 and not wooly_checks_itself

# First, so that drift learns which nodes are down even if no host of the run can be reached.
- name: Ask the controller
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true
  block:
    - name: Find Slurm on the controller
      slurm_facts:
        conf: "{{ wooly_controller_conf }}"
        bin_dir: "{{ wooly_controller_bin_dir }}"
        ask_from: "{{ [] if wooly_checks_itself else none }}"
      register: wooly_controller_slurm

    - name: Stop if this machine is taken for the controller, and is none
      when:
        - not wooly_controller_slurm.runs_slurmctld and wooly_controller_slurm.answering
        - ansible_connection | default('') == 'local' and not wooly_checks_itself
      fail:
        msg: |-
          With a local connection, this machine stands for the controller too, and it runs no slurmctld. Nothing was changed.
          To set up only this node, as from a boot script, import wooly.provision.node in place of wooly.provision.site.
          To check only this node, run drift with -l and its name.

    - name: Read the nodes and partitions
      slurm_cluster_facts:
        conf: "{{ wooly_controller_conf }}"
        bin_dir: "{{ wooly_controller_bin_dir }}"
        ask_controller: "{{ not wooly_checks_itself }}"
      register: wooly_cluster

    - name: Ask which nodes are down
      when: wooly_drift and not wooly_checks_itself
      wooly_roster:
        listing: "{{ wooly_listing }}"
        conf: "{{ wooly_controller_conf }}"
        bin_dir: "{{ wooly_controller_bin_dir }}"
      register: wooly_roster

    - name: Expect them to be unreachable
      when: wooly_drift and not wooly_checks_itself
      drift_expect_down: {hosts: "{{ wooly_roster.down }}"}

- import_tasks: ahead.yml
  when: ansible_run_tags == ['all']

- name: Find Slurm
  slurm_facts:
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"
    ask_from: "{{ none if 'slurm_controller' in group_names else wooly_cluster.not_responding }}"
  register: wooly_slurm

- name: Compare what the hosts see of Slurm's files
  run_once: true
  any_errors_fatal: true
  slurm_layout:
    controller: "{{ wooly_controller_slurm.seen }}"
    hosts: "{{ wooly_hosts | map(attribute='wooly_slurm.seen') | list }}"
    controllers: "{{ wooly_controller_slurm.controllers }}"
  register: wooly_layout

- name: Note which files the host writes
  set_fact:
    wooly_slurm: "{{ wooly_slurm | combine(wooly_layout.hosts[inventory_hostname]) }}"
