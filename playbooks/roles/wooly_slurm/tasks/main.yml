- import_tasks: plan.yml

- meta: end_play
  when: wooly_plan.pools | length == 0

- name: Report a pool that the controller lacks
  drift_finding:
    subject: the controller's pool
    cause: running_state
    msg: the running slurmctld does not have this node's {{ wooly_gres_name }} and features, or the settings that they need.
  when: wooly_drift and wooly_slurm.node_name in wooly_plan.not_live

- import_tasks: unread.yml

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
  when: wooly_task_prolog is not none

- import_tasks: edit.yml
  vars: {wooly_files: "{{ wooly_slurm }}"}
  when: inventory_hostname == wooly_controller or wooly_has_own_copy

# For a controller outside --limit. One whose edit has just failed comes here too, and then stops the run.
- import_tasks: edit.yml
  vars: {wooly_files: "{{ wooly_controller_slurm }}", provision_rollback: play}
  when: wooly_controller not in ansible_play_hosts
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true

- name: Read the controller's slurm.conf
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  slurm_files:
    path: "{{ wooly_controller_slurm.conf }}"
  register: wooly_original

- name: Match a copy that missed an earlier run to the controller's
  slurm_match:
    path: "{{ wooly_slurm.conf }}"
    original: "{{ wooly_original.contents }}"
  when: inventory_hostname != wooly_controller and wooly_has_own_copy
  notify: slurm changed

# The controller would find such a node invalid and drain it, and a later run could not tell that drain from an admin's.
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
