- name: Check that every node will get the task prolog
  wooly_prolog_plan:
    coverage: "{{ wooly_coverage | combine({'covered': wooly_hosts | map(attribute='wooly_slurm.node_name') | list}) }}"
    memo: "{{ wooly_prolog_memo }}"
    conf: "{{ wooly_controller_conf }}"
    bin_dir: "{{ wooly_controller_bin_dir }}"
  register: wooly_prolog_plan

- when: wooly_drift and not wooly_prolog_allow_gaps | bool
  block:
    - name: Look for nodes that the inventory lacks
      wooly_roster:
        listed: "{{ wooly_listed }}"
        seen: "{{ wooly_hosts | map(attribute='wooly_slurm.node_name') | list }}"
        unseen: "{{ wooly_compute_hosts | difference(ansible_play_hosts) }}"
        conf: "{{ wooly_controller_conf }}"
        bin_dir: "{{ wooly_controller_bin_dir }}"
      register: wooly_strangers

    - name: Report the nodes that the inventory lacks
      drift_finding:
        hosts: "{{ wooly_strangers.strangers }}"
        subject: the task prolog
        msg: |-
          Slurm has this node and the inventory does not, so no run gives it the task prolog. Without that it fails every job.
          Add it to slurm_compute or wooly_nodes, and apply. If it gets the file in another way, set wooly_prolog_allow_gaps to true.
