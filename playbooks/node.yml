# Sets up one compute node by itself, as from its boot script: `wooly-provision apply node.yml -c local`.
# It needs neither the controller nor slurmd, and leaves Slurm's files and the sanity job to the next run of site.yml.
# Pull it in with `- import_playbook: wooly.provision.node`.

- import_playbook: variables.yml

- name: Check the node, and give it the task prolog
  hosts: wooly_nodes:gpu_nodes:shard_nodes:slurm_compute
  become: true
  gather_facts: false
  roles:
    - wooly_common
    - wooly_alone
    - wooly_prolog
  tasks:
    # After the task prolog, which a sick node needs too.
    - import_role: {name: wooly_check, tasks_from: node.yml}
      when: wooly_is_pooled

# The guard needs the controller, so a node that cannot ask it has a play of its own.
- name: Install the server and the client on a new node
  hosts: wooly_nodes
  become: true
  gather_facts: false
  roles:
    - wooly_common
  tasks:
    - meta: end_host
      when: wooly_may_have_jobs

    - vars: {provision_rollback: host}
      block:
        - import_role: {name: wooly_server, tasks_from: prepare.yml}
        - import_role: {name: wooly_server}
        - import_role: {name: wooly_client}

- name: Install the server and the client on a node that may have jobs
  hosts: wooly_nodes
  become: true
  gather_facts: false
  roles:
    - wooly_common
  tasks:
    - meta: end_host
      when: not wooly_may_have_jobs

    - import_role: {name: wooly_server, tasks_from: prepare.yml}

    - vars:
        provision_rollback: host
        provision_guard:
          settings: wooly
          wooly_guard:
            node: "{{ wooly_slurm.node_name }}"
            name: "{{ wooly_server_name }}"
            gres: "{{ wooly_gres_name }}"
            # It cannot tell which cards Slurm hands out, so any job that holds one stands in the way.
            takes_gpus: "{{ wooly_classic_gpus in ['replace', 'split'] }}"
            by_hand: "{{ wooly_node.by_hand }}"
            daemon_reload: "{{ wooly_unit.daemon_reload | default(true) }}"
            conf: "{{ wooly_slurm_conf }}"
            bin_dir: "{{ wooly_slurm_bin_dir }}"
      block:
        - import_role: {name: wooly_server}
        - import_role: {name: wooly_client}

- name: Leave the proof to the controller
  hosts: wooly_nodes
  become: true
  gather_facts: false
  handlers:
    - name: Run the sanity job
      defer: {msg: The sanity job stays owed to the next run of site.yml.}
