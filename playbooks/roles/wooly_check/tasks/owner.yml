# Where another tool generates one of Slurm's files, or one is read-only, works out the edits before anything is changed anywhere.

- name: Look for files that another tool generates
  run_once: true
  set_fact:
    wooly_generated: >-
      {{ wooly_manage_slurm | bool and not wooly_edit_generated_conf | bool
         and (wooly_hosts | map(attribute='wooly_slurm') | list + [wooly_controller_slurm])
             | map(attribute='seen.files') | flatten | selectattr('generated_by') | list | length > 0 }}

- when: wooly_generated or wooly_checks_itself or (wooly_manage_slurm | bool and not wooly_layout.writable and not wooly_drift)
  block:
    - import_tasks: ../../wooly_slurm/tasks/plan.yml
      vars: {wooly_has_server: true, wooly_has_client: true}

    - import_tasks: ../../wooly_slurm/tasks/draft.yml

    - name: Report what Slurm's files lack on the node
      when: wooly_checks_itself and wooly_controller_draft.lines != ''
      vars: {provision_severity: high}
      drift_finding:
        subject: Slurm's configuration
        cause: "{{ 'running_state' if wooly_manage_slurm | bool else 'failed_check' }}"
        msg: "Slurm's files, as this node has them, need these edits.\n{{ wooly_controller_draft.lines }}"

    - name: Stop if another tool generates a file that needs an edit
      run_once: true
      any_errors_fatal: true
      vars:
        wooly_claimed: >-
          {{ ([wooly_controller_draft] + wooly_hosts | map(attribute='wooly_draft') | list)
             | selectattr('claims', 'defined') | selectattr('claims') | list }}
      fail:
        msg: |-
          {{ wooly_claimed | map(attribute='claims') | flatten | unique | join(', and ') }}, so that tool would wipe these edits. Nothing was changed.
          {{ wooly_claimed | map(attribute='lines') | unique | join('\n') }}
          Set wooly_manage_slurm to false and apply, which installs all else. Then make the edits in the tool's template, reload Slurm, and apply again.
          To edit the files in spite of the tool, set wooly_edit_generated_conf to true.
      when: wooly_generated and wooly_claimed | length > 0

    - name: Stop if a file that needs an edit cannot be written
      run_once: true
      any_errors_fatal: true
      vars:
        wooly_unwritable: >-
          {{ ([wooly_controller_draft] + wooly_hosts | map(attribute='wooly_draft') | list)
             | selectattr('unwritable', 'defined') | map(attribute='unwritable') | flatten | list }}
      fail:
        msg: |-
          These files need an edit, and root may not write in their folder: {{ wooly_unwritable | join(', ') }}. Nothing was changed.
          Mount it there for writing and without root squash, or set wooly_manage_slurm to false, which prints the lines for you to add.
      when: wooly_unwritable | length > 0 and not wooly_drift

    # It took every node to be serving, which the later plays have yet to bring about.
    - name: Forget that plan
      set_fact: {wooly_member: {}, wooly_classic_member: {}, wooly_leaver: {}, wooly_plan: {}}
