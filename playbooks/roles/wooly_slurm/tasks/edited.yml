# What follows from whether this run has edited Slurm's files.

- name: Look at the controller's files again
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  slurm_unread:
    daemon: slurmctld
    conf: "{{ wooly_controller_conf }}"
    bin_dir: "{{ wooly_controller_bin_dir }}"
  register: wooly_controller_after

- name: Owe a reload where the files come from another host
  owe: {handler: slurm changed}
  vars: {provision_severity: ignore}
  when: wooly_awaited.edited | default([]) | length > 0 or (wooly_controller_edited and wooly_slurm.distribution == 'configless')

# A file that is to be edited is a finding already. That its daemon has not read it would be a second alarm.
- when: wooly_drift
  vars: {provision_severity: medium}
  block:
    - name: Report what the controller has not read
      run_once: true
      drift_finding:
        hosts: ["{{ wooly_controller }}"]
        subject: slurmctld's loaded files
        cause: "{{ 'running_state' if wooly_unread_is_safe else 'failed_check' }}"
        msg: "{{ wooly_controller_unread }}"
      when: wooly_controller_before.files | length > 0 and not wooly_controller_edited

    - name: Look at the node's files again
      slurm_unread:
        daemon: slurmd
        conf: "{{ wooly_slurm_conf }}"
        bin_dir: "{{ wooly_slurm_bin_dir }}"
      when: wooly_slurmd_unread | length > 0
      vars: {provision_draft: []}
      register: wooly_slurmd_after

    - name: Report what slurmd has not read
      drift_finding:
        subject: slurmd's loaded files
        cause: running_state
        msg: "{{ wooly_slurmd_has_not_read }}"
      when:
        - wooly_slurmd_unread | length > 0
        - wooly_slurmd_after.checksums == wooly_slurmd_before.checksums

    - name: Report what a backup controller has not read
      drift_finding:
        subject: slurmctld's loaded files
        cause: running_state
        msg: slurmctld, which stands by, has not read the present {{ wooly_backup_before.files | join(', ') }}.
      when: wooly_backup_before.files | default([]) | length > 0 and not wooly_controller_edited
