- name: Check that every node will get the task prolog
  when: wooly_with_pool
  wooly_prolog_plan:
    scripts: "{{ wooly_script_paths }}"
    coverage: >-
      {{ none if wooly_checks_itself else wooly_coverage | combine({'covered': wooly_hosts | map(attribute='wooly_slurm.node_name') | list}) }}
    on_node: "{{ wooly_checks_itself }}"
    adopted: "{{ wooly_adopted | default(none) }}"
    ledger: "{{ wooly_prolog_ledger }}"
    gres: "{{ wooly_gres_name }}"
    lenient: "{{ wooly_drift }}"
    conf: "{{ wooly_controller_conf }}"
    bin_dir: "{{ wooly_controller_bin_dir }}"
  register: wooly_prolog_plan

- when:
    - wooly_drift and not wooly_checks_itself
    - wooly_scripts | length > 0 and not wooly_prolog_allow_gaps | bool and not wooly_prolog_shared | bool
  block:
    - name: Look for nodes that the inventory lacks
      wooly_roster:
        listing: "{{ wooly_listing }}"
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
