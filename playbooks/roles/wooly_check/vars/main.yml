wooly_node_in_slurm:
  name: "{{ wooly_slurm.node_name if wooly_in_slurm else '' }}"
  problem: "{{ wooly_slurm.problem }}"
  runs_slurmd: "{{ wooly_slurm.runs_slurmd }}"
  invalid: >-
    {{ wooly_in_slurm.reason
       if 'INVALID_REG' in wooly_in_slurm.state | default([]) and wooly_gres_name not in wooly_in_slurm.reason
          and not (wooly_is_classic and wooly_in_slurm.reason is match('gres/(gpu|shard)'))
       else '' }}
  gres: "{{ wooly_in_slurm.gres | default({}) }}"
  gpu_count: >-
    {{ (wooly_in_slurm.features | default([]) + wooly_in_slurm.live_features | default([]))
       | select('match', (wooly_feature_prefix | regex_escape) ~ '[0-9]+$') | unique | list | length }}
  down: "{{ inventory_hostname in wooly_roster.down | default({}) }}"
