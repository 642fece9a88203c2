- name: Run the sanity job
  when: wooly_state == 'present'
  throttle: "{{ wooly_sanity_at_once }}"
  wooly_sanity:
    script: sanity-job.sh.ftl
    program: templates/sanity-sums.py
    gres: "{{ wooly_gres_name }}"
    vram_mib: "{{ [wooly_sanity_vram_mib | int, wooly_pool_now | int] | min }}"
    job: "{{ wooly_submission | combine({'postpone': wooly_postpone}) }}"

- name: Run the gpu sanity jobs
  vars: {wooly_group: gpu_nodes}
  throttle: "{{ wooly_sanity_at_once }}"
  wooly_classic_sanity:
    gres: gpu
    gpus: "{{ wooly_gpus_now }}"
    exclusive: "{{ wooly_job_partition in wooly_exclusive_partitions }}"
    job: "{{ wooly_submission | combine({'postpone': wooly_postpone}) }}"

- name: Run the shard sanity jobs
  vars: {wooly_group: shard_nodes}
  throttle: "{{ wooly_sanity_at_once }}"
  wooly_classic_sanity:
    gres: shard
    gpus: "{{ wooly_gpus_now }}"
    exclusive: "{{ wooly_job_partition in wooly_exclusive_partitions }}"
    job: "{{ wooly_submission | combine({'postpone': wooly_postpone}) }}"
