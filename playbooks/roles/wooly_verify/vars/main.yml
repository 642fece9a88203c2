wooly_pool_now: "{{ wooly_member.pool_mib | default(wooly_in_slurm.gres[wooly_gres_name]) | default(wooly_sanity_vram_mib) }}"
wooly_has_pool: >-
  {{ wooly_gres_name in wooly_in_slurm.live_gres | default({})
     or wooly_slurm.node_name in wooly_plan.nodes | default([]) }}
