# A slurmd that looks for GPUs does not come back on a node whose driver is sick.
wooly_slurmd_may_restart: "{{ wooly_left_out is not defined or 'gpu' not in wooly_in_slurm.gres | default({}) }}"
wooly_has_own_copy: "{{ wooly_slurm.distribution == 'local' and wooly_slurm.conf != '' }}"
