# Edits the files that wooly_files describes. Every copy gets the same edits, since Slurm compares their hashes.
# It does not hash gres.conf, and a host's own says nothing of other nodes' GPUs, even in lines without NodeName.

- name: Name the resources and the task prolog
  slurm_conf:
    path: "{{ wooly_files.conf }}"
    add: >-
      {{ {'GresTypes': wooly_plan.gres_types, 'AccountingStorageTRES': wooly_tres.add | default([])}
         | dict2items | selectattr('value') | items2dict }}
    set: "{{ wooly_script_paths if wooly_plan.pools else {} }}"
  notify: slurm changed

- name: Declare the GPUs in gres.conf
  slurm_gres:
    path: "{{ wooly_files.conf_dir }}/gres.conf"
    nodes: "{{ item.nodes }}"
    readers: "{{ [wooly_files.node_name] | select | list if wooly_files.own_gres | default(false) else none }}"
    name: gpu
    devices: "{{ item.devices }}"
  loop: "{{ wooly_plan.devices }}"
  loop_control: {label: "{{ item.nodes }}"}
  notify: slurm changed

- name: Take shards that are dealt out otherwise out of gres.conf
  slurm_gres:
    path: "{{ wooly_files.conf_dir }}/gres.conf"
    nodes: "{{ item.nodes }}"
    readers: "{{ [wooly_files.node_name] | select | list if wooly_files.own_gres | default(false) else none }}"
    name: shard
    state: absent
  loop: "{{ wooly_plan.shards | selectattr('clears_shards') | list }}"
  loop_control: {label: "{{ item.nodes }}"}
  notify: slurm changed

- name: Declare the shards in gres.conf
  slurm_gres:
    path: "{{ wooly_files.conf_dir }}/gres.conf"
    nodes: "{{ item.nodes }}"
    readers: "{{ [wooly_files.node_name] | select | list if wooly_files.own_gres | default(false) else none }}"
    name: shard
    count: "{{ item.shards }}"
  loop: "{{ wooly_plan.shards }}"
  loop_control: {label: "{{ item.nodes }}"}
  notify: slurm changed

- name: Give the nodes their GPUs and shards
  slurm_node:
    path: "{{ wooly_files.conf }}"
    name: "{{ item.nodes }}"
    gres: "{{ item.gres }}"
    exact_types: true
  loop: "{{ wooly_plan.gpus }}"
  loop_control: {label: "{{ item.nodes }}"}
  notify: slurm changed

# The vendor's line has no NodeName. Every node with a pool gets a line that names it.
- name: Take a hand-made pool out of gres.conf
  when: wooly_adopt | bool and wooly_with_pool
  slurm_gres:
    path: "{{ wooly_files.conf_dir }}/gres.conf"
    name: "{{ wooly_gres_name }}"
    state: absent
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
    readers: "{{ [wooly_files.node_name] | select | list if wooly_files.own_gres | default(false) else none }}"
    name: "{{ item.name }}"
    state: absent
  loop: "{{ wooly_plan.replaced }}"
  loop_control: {label: "{{ item.name }}"}
  notify: slurm changed

- name: Set up the partitions
  slurm_partition:
    path: "{{ wooly_files.conf }}"
    name: "{{ item.name }}"
    set: "{{ item.set }}"
    unset: "{{ item.unset }}"
  loop: "{{ wooly_plan.partitions }}"
  loop_control: {label: "{{ item.name }}"}
  notify: slurm changed

- import_tasks: undo.yml
