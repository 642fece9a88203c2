# Edits the files that wooly_files describes. Every copy gets the same edits, since Slurm compares their hashes.

- name: Name the pool and the task prolog
  slurm_conf:
    path: "{{ wooly_files.conf }}"
    add: {GresTypes: ["{{ wooly_gres_name }}"]}
    set: "{{ {'TaskProlog': wooly_task_prolog} if wooly_task_prolog else {} }}"
  notify: slurm changed

- name: Declare the pools in gres.conf
  slurm_gres:
    path: "{{ wooly_files.conf_dir }}/gres.conf"
    nodes: "{{ item.nodes }}"
    name: "{{ wooly_gres_name }}"
    count: "{{ item.mib }}"
    flags: [CountOnly]
  loop: "{{ wooly_plan.pools }}"
  loop_control: {label: "{{ item.nodes }}"}
  notify: slurm changed

- name: Give the nodes their pools and features
  slurm_node:
    path: "{{ wooly_files.conf }}"
    name: "{{ item.nodes }}"
    gres: "{{ {wooly_gres_name: item.mib} }}"
    features: "{{ item.features }}"
    remove_gres: "{{ item.remove_gres }}"
    remove_features: "{{ item.remove_features }}"
  loop: "{{ wooly_plan.pools }}"
  loop_control: {label: "{{ item.nodes }}"}
  notify: slurm changed

- name: Take the replaced GPUs out of gres.conf
  slurm_gres:
    path: "{{ wooly_files.conf_dir }}/gres.conf"
    nodes: "{{ item.nodes }}"
    name: "{{ item.name }}"
    state: absent
  loop: "{{ wooly_plan.replaced }}"
  loop_control: {label: "{{ item.name }}"}
  notify: slurm changed

- name: Give the partitions a default memory
  slurm_partition:
    path: "{{ wooly_files.conf }}"
    name: "{{ item }}"
    set: {DefMemPerCPU: "{{ wooly_default_mem_per_cpu }}"}
  loop: "{{ wooly_plan.partitions }}"
  when: wooly_default_mem_per_cpu is not none
  notify: slurm changed
