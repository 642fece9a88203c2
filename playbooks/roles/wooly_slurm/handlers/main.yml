# One reload for the whole run. slurm_reload knows which of these steps this version of Slurm needs.

- name: Note the drains that are not ours
  listen: slurm changed
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true
  slurm_reload:
    stage: prepare
    nodes: "{{ wooly_plan.nodes | difference(wooly_plan.drained) | sort }}"
    conf: "{{ wooly_controller_conf }}"
    bin_dir: "{{ wooly_controller_bin_dir }}"

# A node that cannot restart would become invalid once the controller has.
- name: Reload slurmd, where no count goes down
  listen: slurm changed
  when: wooly_slurmd_may_restart
  any_errors_fatal: true
  vars: {provision_rollback: play, provision_draft: []}
  slurm_reload:
    stage: nodes_first
    live_gres: "{{ wooly_live_counts }}"
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"

- name: Reload the controller
  listen: slurm changed
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true
  vars: {provision_rollback: play}
  slurm_reload:
    stage: controller
    force: "{{ wooly_on_busy == 'force' }}"
    forced_by: wooly_on_busy
    guarded: "{{ wooly_hosts | selectattr('wooly_gpus_guarded', 'defined') | map(attribute='wooly_slurm.node_name') | list }}"
    timeout: "{{ wooly_slurm_wait }}"
    conf: "{{ wooly_controller_conf }}"
    bin_dir: "{{ wooly_controller_bin_dir }}"

- name: Reload slurmd everywhere else
  listen: slurm changed
  when: wooly_slurmd_may_restart and slurm_reload_waits is not defined
  vars: {provision_draft: []}
  slurm_reload:
    stage: nodes_last
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"

- name: Restart the controllers that stand by
  listen: slurm changed
  when: wooly_is_backup and slurm_reload_waits is not defined
  vars: {provision_draft: []}
  slurm_reload:
    stage: backup
    timeout: "{{ wooly_slurm_wait }}"
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"

- name: Wait for the nodes to register
  listen: slurm changed
  when: slurm_reload_waits is not defined
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  slurm_reload:
    stage: settle
    timeout: "{{ wooly_slurm_wait }}"
    nodes: "{{ wooly_plan.nodes }}"
    conf: "{{ wooly_controller_conf }}"
    bin_dir: "{{ wooly_controller_bin_dir }}"

# A node whose own pool changes owes one already. On any other that is busy, it might wait for weeks to prove nothing new.
- name: Owe a sanity job after the reload
  listen: slurm changed
  owe: {handler: Run the sanity job}
  when: wooly_is_pooled and wooly_in_slurm.state | default([]) == ['IDLE']
