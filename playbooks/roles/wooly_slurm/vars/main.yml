# A slurmd that looks for GPUs does not come back on a node whose driver is sick.
wooly_slurmd_may_restart: >-
  {{ (wooly_left_out is not defined and wooly_sick is not defined) or 'gpu' not in wooly_in_slurm.gres | default({}) }}
wooly_is_backup: "{{ wooly_slurm.runs_slurmctld and inventory_hostname != wooly_controller }}"
wooly_shared_files: "{{ wooly_slurm.seen.files | selectattr('path', 'in', wooly_slurm.reads) | rejectattr('cached') | list }}"

wooly_slurmd_unread: "{{ wooly_slurmd_before.files | default([]) }}"
wooly_slurmd_has_not_read: slurmd has not read the present {{ wooly_slurmd_unread | join(', ') }}.
wooly_controller_edited: "{{ wooly_controller_after.checksums != wooly_controller_before.checksums }}"
# Someone else's edit is not taken up for its own sake where that could end jobs.
wooly_unread_harms: >-
  {{ (['take away ' ~ wooly_controller_before.dropped | join(', ')] if wooly_controller_before.dropped else [])
     + wooly_controller_before.altered | map('regex_replace', '^', 'change ') | list }}
wooly_unread_is_safe: "{{ wooly_unread_harms | length == 0 }}"
wooly_controller_unread: >-
  slurmctld has not read the present {{ wooly_controller_before.files | join(', ') }}.{{
  '' if wooly_unread_is_safe else ' That would ' ~ wooly_unread_harms | join(' and ')
  ~ ', and end any jobs there, so reload Slurm yourself, or take the edit back.' }}
# One host is enough to have the controller reloaded. Configless nodes must all fetch its files.
wooly_reloads_for_controller: >-
  {{ wooly_controller_before.files | length > 0
     and (wooly_slurm.distribution == 'configless'
          or inventory_hostname == (wooly_controller if wooly_controller in ansible_play_hosts else ansible_play_hosts[0])) }}

# With wooly_manage_slurm false.
wooly_lines_wanted: Slurm's files are left to the site. Make these edits in every copy, reload Slurm, and apply again.
wooly_controller_task: >-
  {{ wooly_lines_wanted ~ '\n' ~ wooly_controller_draft.lines if wooly_controller_draft.lines
     else "Slurm's files are right, and slurmctld has not read them. Reload Slurm, and apply again." if wooly_plan.reload
     else '' }}
