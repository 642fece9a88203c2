# Edits each of Slurm's files once, on the host that wooly_discover chose for it.

- import_tasks: edit.yml
  vars: {wooly_files: "{{ wooly_slurm }}"}
  when: wooly_slurm.writes | length > 0 and wooly_slurm.reads | length == 0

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

# A host drafts the edits of the files that another writes. So it knows what to wait for, and a dry run what it will read.
- when: inventory_hostname != wooly_controller and (wooly_slurm.writes | length > 0 or wooly_shared_files | length > 0)
  vars: {provision_draft: "{{ wooly_slurm.reads }}"}
  block:
    - import_tasks: edit.yml
      vars: {wooly_files: "{{ wooly_slurm }}"}
      when: wooly_slurm.reads | length > 0

    - name: Match a copy that missed an earlier run to the controller's
      slurm_match:
        path: "{{ wooly_slurm.conf }}"
        original: "{{ wooly_original.contents }}"
      notify: slurm changed

    - name: Wait for the shared files
      slurm_await: {files: "{{ wooly_shared_files }}"}
      when: wooly_shared_files | length > 0
      register: wooly_awaited
