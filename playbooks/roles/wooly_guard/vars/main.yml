wooly_pool_counts: >-
  {{ {wooly_gres_name: wooly_node.pool_mib} | combine({'gpu': 0, 'shard': 0, 'mps': 0} if wooly_takes_gpus else {})
     if wooly_offers_pool
        and (wooly_gres_name in wooly_in_slurm.gres or (wooly_has_server is defined and wooly_has_client is defined))
     else {wooly_gres_name: 0} | combine({} if wooly_is_classic else wooly_gpus_before.counts | default({}))
     if wooly_is_leaving and wooly_in_slurm
     else {} }}

# A new type or new device files kill the jobs that hold a GPU, although no count changes. A run that broke off
# may have left the type in the files already.
wooly_rearranges_gpus: "{{ wooly_offers_gpus and (wooly_classic.rearranged or wooly_in_slurm.retyped) }}"
wooly_recounts_gpus: >-
  {{ wooly_counts | dict2items | selectattr('key', 'in', ['gpu', 'shard', 'mps']) | selectattr('value') | items2dict
     != wooly_old_counts | dict2items | selectattr('key', 'in', ['gpu', 'shard', 'mps']) | items2dict }}

# The counts that this run gives the node, and those that the controller has of the same names.
wooly_counts: "{{ wooly_pool_counts | combine(wooly_classic.counts if wooly_offers_gpus else {}) }}"
wooly_old_counts: "{{ wooly_live_counts | dict2items | selectattr('key', 'in', wooly_counts) | selectattr('value') | items2dict }}"
wooly_counts_change: "{{ wooly_counts | dict2items | selectattr('value') | items2dict != wooly_old_counts }}"
