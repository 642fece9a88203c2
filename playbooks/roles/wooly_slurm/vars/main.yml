# A slurmd that looks for GPUs does not come back on a node whose driver is sick.
wooly_slurmd_may_restart: >-
  {{ (wooly_left_out is not defined and wooly_sick is not defined) or 'gpu' not in wooly_in_slurm.gres | default({}) }}
wooly_has_own_copy: "{{ wooly_slurm.distribution == 'local' and wooly_slurm.conf != '' }}"

wooly_slurmd_unread: "{{ wooly_slurmd_before.files | default([]) }}"
wooly_controller_edited: "{{ wooly_controller_after.checksums != wooly_controller_before.checksums }}"
# Someone else's edit is not taken up for its own sake where that could end jobs.
wooly_unread_is_safe: "{{ wooly_controller_before.dropped | length == 0 }}"
wooly_controller_unread: >-
  slurmctld has not read the present {{ wooly_controller_before.files | join(', ') }}.{{
  '' if wooly_unread_is_safe else ' That would take away ' ~ wooly_controller_before.dropped | join(', ')
  ~ ' with any jobs there, so reload Slurm yourself, or take the edit back.' }}
# One host is enough to have the controller reloaded. Configless nodes must all fetch its files.
wooly_reloads_for_controller: >-
  {{ wooly_controller_before.files | length > 0
     and (wooly_cluster.configless
          or inventory_hostname == (wooly_controller if wooly_controller in ansible_play_hosts else ansible_play_hosts[0])) }}
