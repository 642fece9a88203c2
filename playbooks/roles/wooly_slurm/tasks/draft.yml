# Makes the edits on drafts only, and registers their lines as wooly_controller_draft and each other host's wooly_draft.

- vars: {provision_draft: true, wooly_files: "{{ wooly_controller_slurm }}"}
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true
  block:
    - import_tasks: edit.yml

    - name: List the lines that the controller's files lack
      slurm_draft: {files: "{{ wooly_files.seen.files }}"}
      register: wooly_controller_draft

- vars: {provision_draft: true, wooly_files: "{{ wooly_slurm }}"}
  when: inventory_hostname != wooly_controller and wooly_slurm.writes | length > 0
  block:
    - import_tasks: edit.yml

    - name: List the lines that the host's files lack
      slurm_draft: {files: "{{ wooly_slurm.seen.files | selectattr('path', 'in', wooly_slurm.writes) | list }}"}
      register: wooly_draft
