- name: Report the node that was left out
  fail:
    msg: |-
      {{ wooly_left_out }}
      The node was left out, and Slurm got nothing new for it. Apply again once this is mended.
  when: wooly_left_out is defined
  tags: [always]

# With wooly_manage_slurm false. The sanity job stays owed.
- meta: end_host
  when: wooly_awaits_site | default(false)
  tags: [always]

- name: Ask for the sanity job
  owe: {handler: Run the sanity job}
  when: wooly_verify == 'always' and wooly_is_pooled
  tags: [verify]

- name: Ask for the gpu and shard sanity jobs
  owe: {handler: "{{ item }}"}
  loop: "{{ wooly_classic_proofs }}"
  when: wooly_verify == 'always'
  tags: [verify]
