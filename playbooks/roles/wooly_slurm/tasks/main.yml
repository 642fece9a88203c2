- import_tasks: plan.yml

- meta: end_play
  when: wooly_plan.gres_types | length == 0 and wooly_leavers | length == 0 and wooly_undo.partitions | length == 0

- name: Report a pool that the controller lacks
  drift_finding:
    subject: the controller's pool
    cause: running_state
    msg: the running slurmctld does not have this node's GRES and features, or the settings that they need.
  when: wooly_drift and wooly_manage_slurm | bool and wooly_slurm.node_name in wooly_plan.not_live

# Only where the node itself changes: elsewhere no GPU may come free for weeks. Owed before the edits, to outlast a crash.
- name: Owe the gpu and shard sanity jobs
  owe: {handler: "{{ item }}"}
  vars: {provision_severity: ignore}
  loop: "{{ wooly_classic_proofs }}"
  when: wooly_slurm.node_name in wooly_plan.unproven

- name: Owe the sanity job for a new pool
  owe: {handler: Run the sanity job}
  vars: {provision_severity: ignore}
  when: >-
    wooly_member.pool_mib is defined and wooly_slurm.node_name in wooly_plan.nodes
    and (wooly_member.pool_mib != wooly_live_counts[wooly_gres_name] | default(0)
         or wooly_task_prolog not in [none, wooly_cluster.live_task_prolog])

- import_tasks: unread.yml

- import_tasks: plugstack.yml
  when: wooly_carrier == 'spank' or wooly_retires

- when: not wooly_manage_slurm | bool
  block:
    - import_tasks: prolog.yml
      when: wooly_scripts | length > 0 and wooly_plan.pools | length > 0

    - import_tasks: unmanaged.yml

    - meta: end_play

- name: Stop if the reload would take up an edit that ends jobs
  run_once: true
  any_errors_fatal: true
  fail: {msg: "{{ wooly_controller_unread }}"}
  when: wooly_plan.reload and not wooly_unread_is_safe and not wooly_drift

# Owed before the first edit, so that it also reaches the hosts that only read the controller's files.
- name: Owe a reload
  owe: {handler: slurm changed}
  vars: {provision_severity: ignore}
  when: wooly_plan.reload or (wooly_unread_is_safe and (wooly_reloads_for_controller or wooly_slurmd_unread | length > 0))

- import_tasks: prolog.yml
  when: wooly_scripts | length > 0 and wooly_plan.pools | length > 0

- name: Owe a restart of a backup controller
  owe: {handler: Restart the controllers that stand by}
  vars: {provision_severity: ignore}
  when: wooly_unread_is_safe and wooly_backup_before.files | default([]) | length > 0

- name: Remember what the partitions had
  run_once: true
  delegate_to: "{{ item[0] }}"
  any_errors_fatal: true
  when: wooly_undo.during != ''
  loop: "{{ wooly_controller_dirs }}"
  loop_control: {label: "{{ item[0] }}"}
  copy:
    dest: "{{ item[1] }}/{{ wooly_partitions_note | basename }}"
    follow: true
    content: "{{ wooly_undo.during }}"
    mode: "0644"

- import_tasks: write.yml

# The controller would find such a node invalid, and drain it.
- name: Hold the reload while a node lacks the files for its new pool
  run_once: true
  any_errors_fatal: true
  vars:
    wooly_behind: "{{ wooly_plan.nodes | difference(wooly_hosts | map(attribute='wooly_slurm.node_name')) }}"
  fail:
    msg: |-
      {{ wooly_behind | sort | join(', ') }} dropped out while Slurm's files were edited, so Slurm was not reloaded.
      Apply again, and do not restart slurmctld before that.
  when: wooly_plan.reload and wooly_behind | length > 0 and not wooly_drift

- import_tasks: edited.yml
