# Finds the files that changed after their daemon read them. It comes before the edits, where plan and apply see the same.

- name: See what the controller has not read
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  slurm_unread:
    daemon: slurmctld
    conf: "{{ wooly_controller_conf }}"
    bin_dir: "{{ wooly_controller_bin_dir }}"
  register: wooly_controller_before

- name: See what slurmd has not read
  slurm_unread:
    daemon: slurmd
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"
  when: wooly_slurm.runs_slurmd and wooly_slurmd_may_restart and not wooly_controller_before.reconfigured
  register: wooly_slurmd_before

- name: See what a backup controller has not read
  slurm_unread:
    daemon: slurmctld
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"
  when: wooly_is_backup
  register: wooly_backup_before

- name: Name what the controller has not read
  run_once: true
  debug: {msg: "{{ wooly_controller_unread }}"}
  when: wooly_controller_before.files | length > 0

- name: Name what slurmd has not read
  debug: {msg: "{{ wooly_slurmd_has_not_read }}"}
  when: wooly_slurmd_unread | length > 0
