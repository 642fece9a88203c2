- name: Run the sanity job
  wooly_sanity:
    script: sanity-job.sh.ftl
    program: templates/sanity-sums.py
    gres: "{{ wooly_gres_name }}"
    postpone: >-
      {{ "the node's change is left for later" if provision_deferred | default(false)
         else "Slurm has no pool for this node yet" if wooly_verify != 'always' and not wooly_has_pool
         else "" }}
    vram_mib: "{{ [wooly_sanity_vram_mib | int, wooly_pool_now | int] | min }}"
    memory_mib: "{{ [wooly_sanity_memory_mib | int, wooly_in_slurm.real_memory | default(1)] | min }}"
    user: "{{ wooly_sanity_user }}"
    account: "{{ wooly_sanity_account }}"
    qos: "{{ wooly_sanity_qos }}"
    partition: "{{ wooly_sanity_partition or wooly_open_partitions | first | default(none) }}"
    queue_time: "{{ wooly_sanity_wait }}"
    run_minutes: "{{ wooly_sanity_minutes }}"
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"
