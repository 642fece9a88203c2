# The edits that take things out again, for edit.yml.

- when: wooly_undo.dropped != ''
  notify: slurm changed
  block:
    - name: Take the pools and features off the nodes
      slurm_node:
        path: "{{ wooly_files.conf }}"
        name: "{{ wooly_undo.dropped }}"
        remove_gres: ["{{ wooly_gres_name }}"]
        remove_features: "{{ wooly_undo.features }}"

    - name: Take the pools out of gres.conf
      slurm_gres:
        path: "{{ wooly_files.conf_dir }}/gres.conf"
        nodes: "{{ wooly_undo.dropped }}"
        name: "{{ wooly_gres_name }}"
        state: absent

    - name: Give the nodes their lines in gres.conf back
      wooly_gpu_lines:
        conf: "{{ wooly_files.conf }}"
        nodes: "{{ item.nodes }}"
        readers: "{{ [wooly_files.node_name] | select | list if wooly_files.own_gres | default(false) else none }}"
        lines: "{{ item.lines }}"
      loop: "{{ wooly_undo.restored }}"
      loop_control: {label: "{{ item.nodes | join(',') }}"}

    - name: Give the nodes their GPUs back
      slurm_node:
        path: "{{ wooly_files.conf }}"
        name: "{{ item.nodes }}"
        gres: "{{ item.gres }}"
        remove_gres: "{{ item.remove_gres }}"
        exact_types: true
      loop: "{{ wooly_undo.restored }}"
      loop_control: {label: "{{ item.nodes | join(',') }}"}

    - name: Take off the GPUs that the controller's file has given up
      slurm_node:
        path: "{{ wooly_files.conf }}"
        name: "{{ item.nodes }}"
        remove_gres: "{{ item.remove_gres }}"
      loop: "{{ wooly_undo.bare }}"
      loop_control: {label: "{{ item.nodes | join(',') }}"}

- name: Put the partitions back
  slurm_partition:
    path: "{{ wooly_files.conf }}"
    name: "{{ item.name }}"
    state: "{{ item.state }}"
    set: "{{ item.set }}"
    unset: "{{ item.unset }}"
  loop: "{{ wooly_undo.partitions }}"
  loop_control: {label: "{{ item.name }}"}
  notify: slurm changed

- name: Take out the resources that no node has
  when: wooly_undo.gres_types | length > 0 or wooly_tres.remove | default([]) | length > 0
  slurm_conf:
    path: "{{ wooly_files.conf }}"
    remove: >-
      {{ {'GresTypes': wooly_undo.gres_types, 'AccountingStorageTRES': wooly_tres.remove | default([])}
         | dict2items | selectattr('value') | items2dict }}
  notify: slurm changed

- name: Give the prologs back to the site
  when: wooly_retires and wooly_prolog_plan.retired | default([]) | length > 0
  wooly_unname:
    path: "{{ wooly_files.conf }}"
    retired: "{{ wooly_prolog_plan.retired }}"
    own: "{{ wooly_prolog_plan.own }}"
  notify: slurm changed
