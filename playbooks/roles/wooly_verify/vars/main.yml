wooly_pool_now: "{{ wooly_member.pool_mib | default(wooly_in_slurm.gres[wooly_gres_name]) | default(wooly_sanity_vram_mib) }}"
wooly_gpus_now: "{{ (wooly_classic.counts if wooly_classic_member | default({}) else wooly_live_counts).gpu | default(1) }}"

wooly_proves: "{{ wooly_gres_name if wooly_job_group == 'wooly_nodes' else wooly_job_group | replace('_nodes', '') }}"
wooly_is_set_up: "{{ wooly_proves in wooly_live_counts or (wooly_is_planned and wooly_job_group in wooly_own_layers) }}"
wooly_postpone: >-
  {{ "the node's change is left for later" if provision_deferred | default(false)
     else "" if wooly_verify == 'always' or wooly_is_set_up
     else "Slurm has no " ~ ('pool' if wooly_job_group == 'wooly_nodes' else wooly_proves) ~ " for this node yet" }}
