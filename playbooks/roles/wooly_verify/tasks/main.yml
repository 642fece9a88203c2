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

- when: wooly_verify_thorough | default(false) | bool
  tags: [verify]
  block:
    # A node whose sanity job fails goes no further.
    - meta: flush_handlers

    - name: Look for GPU-count features on nodes without a pool
      run_once: true
      set_fact:
        wooly_stray_nodes: >-
          {%- set found = namespace(nodes=[]) -%}
          {%- for name, node in wooly_cluster.nodes.items()
              if wooly_gres_name not in node.live_gres and node.live_features | select('match', wooly_feature_prefix | regex_escape) | list -%}
          {%- set found.nodes = found.nodes + [name] -%}
          {%- endfor -%}
          {{ found.nodes }}

    - name: Run the thorough sanity jobs
      when: wooly_is_pooled
      throttle: "{{ wooly_sanity_at_once }}"
      wooly_thorough:
        script: sanity-job.sh.ftl
        program: templates/sanity-sums.py
        gres: "{{ wooly_gres_name }}"
        vram_mib: "{{ wooly_sanity_vram_mib }}"
        feature_prefix: "{{ wooly_feature_prefix }}"
        strays: "{{ wooly_stray_nodes }}"
        timeout: "{{ wooly_gpu_timeout }}"
        job: >-
          {{ wooly_submission | combine({'memory_mib': [wooly_submission.memory_mib | int, (wooly_in_slurm.real_memory | default(4)) // 4] | min}) }}
