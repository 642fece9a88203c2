- name: Check the inventory's groups
  wooly_groups:
    controllers: "{{ groups.slurm_controller | default([]) }}"
    nodes: "{{ groups.wooly_nodes | default([]) }}"
  run_once: true

- name: Find Slurm
  slurm_facts:
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"
  register: wooly_slurm

- name: Ask the controller
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true
  block:
    - name: Find Slurm on the controller
      slurm_facts:
        conf: "{{ wooly_controller_conf }}"
        bin_dir: "{{ wooly_controller_bin_dir }}"
      register: wooly_controller_slurm

    - name: Read the nodes and partitions
      slurm_cluster_facts:
        conf: "{{ wooly_controller_conf }}"
        bin_dir: "{{ wooly_controller_bin_dir }}"
      register: wooly_cluster
