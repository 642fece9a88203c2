# What the task prolog calls on a node.

- when: wooly_chained_prolog != ''
  vars:
    wooly_chained_missing: >-
      the site's own TaskProlog {{ wooly_chained_prolog }} cannot be run here, and ours calls it for every job.
      Put it on this node as a program, or take it out of {{
      wooly_prolog_memo if wooly_cluster.task_prolog != wooly_chained_prolog else "the controller's slurm.conf" }}.
  block:
    - name: Look for the site's own task prolog
      stat:
        path: "{{ wooly_chained_prolog }}"
        follow: true
        get_checksum: false
        get_mime: false
        get_attributes: false
      register: wooly_site_prolog

    - when: not (wooly_site_prolog.stat.xoth | default(false) or wooly_site_prolog.stat.xgrp | default(false))
      block:
        # The node's own slurm.conf may not name it, so its jobs may work today.
        - name: Stop if the node lacks the site's own task prolog
          when: not wooly_drift
          any_errors_fatal: true
          fail: {msg: "{{ wooly_chained_missing }}"}

        - name: Report that the node lacks the site's own task prolog
          drift_finding:
            subject: the site's own task prolog
            msg: "{{ wooly_chained_missing }}"

- name: Stop if the shared prolog would not find scontrol
  when: wooly_prolog_shared | bool and wooly_is_pooled and wooly_slurm.bin_dir not in ['', wooly_controller_slurm.bin_dir]
  any_errors_fatal: true
  fail:
    msg: >-
      a shared task prolog calls scontrol in the controller's {{ wooly_controller_slurm.bin_dir }}, and this node has it in
      {{ wooly_slurm.bin_dir }}. Link it there, and set wooly_slurm_bin_dir to that folder.
