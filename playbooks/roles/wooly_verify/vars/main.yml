wooly_pool_now: "{{ wooly_member.pool_mib | default(wooly_in_slurm.gres[wooly_gres_name]) | default(wooly_sanity_vram_mib) }}"
wooly_gpus_now: "{{ (wooly_classic.counts if wooly_classic_member is defined else wooly_live_counts).gpu | default(1) }}"

wooly_exclusive_partitions: >-
  {{ [] if wooly_remove_exclusive | bool and wooly_classic_member is defined
     else wooly_cluster.partitions | dict2items | selectattr('value.oversubscribe', 'eq', 'EXCLUSIVE') | map(attribute='key') | list }}

# Each handler says which group it runs for, which GRES it proves, and how much memory it wants.
wooly_is_set_up: >-
  {{ wooly_proves in wooly_live_counts
     or (wooly_slurm.node_name in wooly_plan.nodes | default([]) and wooly_group in wooly_layers) }}
wooly_job_partition: >-
  {{ wooly_sanity_partition or wooly_dedicated[wooly_group]
     or (wooly_open_partitions | difference(wooly_exclusive_partitions) + wooly_open_partitions) | first | default(none) }}
wooly_submission:
  postpone: >-
    {{ "the node's change is left for later" if provision_deferred | default(false)
       else "" if wooly_verify == 'always' or wooly_is_set_up
       else "Slurm has no " ~ ('pool' if wooly_group == 'wooly_nodes' else wooly_proves) ~ " for this node yet" }}
  memory_mib: "{{ [wooly_memory_mib | int, wooly_in_slurm.real_memory | default(1)] | min }}"
  user: "{{ wooly_sanity_user }}"
  account: "{{ wooly_sanity_account }}"
  qos: "{{ wooly_sanity_qos }}"
  partition: "{{ wooly_job_partition }}"
  queue_time: "{{ wooly_sanity_wait }}"
  run_minutes: "{{ wooly_sanity_minutes }}"
  conf: "{{ wooly_slurm_conf }}"
  bin_dir: "{{ wooly_slurm_bin_dir }}"
