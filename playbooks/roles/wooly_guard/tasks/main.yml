- name: Note what Slurm has of the GPUs before the pool takes any
  when: wooly_is_leaving or (wooly_pool_counts | length > 0 and (wooly_takes_gpus or wooly_is_split))
  wooly_gpus_before:
    path: "{{ wooly_gpus_note }}"
    note: "{{ not wooly_is_leaving }}"
    node: "{{ wooly_slurm.node_name }}"
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"
  register: wooly_gpus_before

# A node stays reserved from here until its sanity job has run. One that is busy keeps what it has in Slurm's files.
- when: wooly_manage_slurm | bool and wooly_counts | length > 0
  vars:
    provision_guard:
      settings: wooly
      slurm_guard:
        node: "{{ wooly_slurm.node_name }}"
        gres: "{{ ['gpu', 'shard', 'mps'] if wooly_rearranges_gpus else [] }}"
        counts: "{{ wooly_counts }}"
        old_counts: "{{ wooly_old_counts }}"
        conf: "{{ wooly_slurm_conf }}"
        bin_dir: "{{ wooly_slurm_bin_dir }}"
      needed: "{{ wooly_counts_change or wooly_rearranges_gpus }}"
      keep: true
      batches: false
  block:
    - meta: noop

- name: Note that the guard has seen to the jobs on the GPUs
  set_fact: {wooly_gpus_guarded: true}
  when: wooly_recounts_gpus or wooly_rearranges_gpus
