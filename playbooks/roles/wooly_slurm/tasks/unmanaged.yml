# The site edits Slurm's files and reloads the daemons itself. This only says what is missing.

- import_tasks: draft.yml

- name: Sum up what the site has yet to do
  set_fact:
    # Like copies lack the same lines, which are told once.
    wooly_own_task: >-
      {{ wooly_lines_wanted ~ '\n' ~ wooly_draft.lines if wooly_draft.lines | default('') not in wooly_controller_draft.lines
         else wooly_slurmd_has_not_read ~ ' Restart it.' if wooly_slurmd_unread and not wooly_controller_task
         else '' }}
    wooly_awaits_site: >-
      {{ wooly_controller_task != '' or wooly_draft.lines | default('') != '' or wooly_slurmd_unread | length > 0 }}

- when: wooly_controller_task != ''
  run_once: true
  block:
    - name: Leave the controller's part to the site
      delegate_to: "{{ wooly_controller }}"
      defer: {msg: "{{ wooly_controller_task }}"}
      when: not wooly_drift

    - name: Report what the controller lacks
      drift_finding: {hosts: ["{{ wooly_controller }}"], subject: Slurm's configuration, msg: "{{ wooly_controller_task }}"}
      when: wooly_drift

- when: wooly_own_task != ''
  block:
    - name: Leave the host's part to the site
      defer: {msg: "{{ wooly_own_task }}"}
      when: not wooly_drift

    - name: Report what the host lacks
      drift_finding: {subject: Slurm's configuration, msg: "{{ wooly_own_task }}"}
      when: wooly_drift

- name: Owe a sanity job for when the site is done
  owe: {handler: Run the sanity job}
  vars: {provision_severity: ignore}
  when: wooly_awaits_site and wooly_is_pooled
