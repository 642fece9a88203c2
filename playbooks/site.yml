# Sets up wooly_nodes, gpu_nodes and shard_nodes on a working Slurm cluster.
# Pull it in with `- import_playbook: wooly.provision.site`.
# Its variables are in roles/wooly_common/defaults/main.yml.

- import_playbook: variables.yml

- name: Check every host
  hosts: slurm_controller:wooly_nodes:gpu_nodes:shard_nodes:slurm_compute:slurm_login
  become: true
  gather_facts: false
  roles:
    - wooly_common
    - role: wooly_discover
      tags: [always]
    - role: wooly_check
      tags: [always, check]
      when: ansible_run_tags != ['verify']

# Before slurm.conf names it: a node that lacks the file fails every job.
- name: Put the task prolog on every compute node
  hosts: slurm_controller:wooly_nodes:gpu_nodes:shard_nodes:slurm_compute:slurm_login
  become: true
  gather_facts: false
  roles:
    - wooly_common
    - role: wooly_prolog
      tags: [prolog]
  pre_tasks:
    - import_role: {name: wooly_client, tasks_from: record.yml}
      when: not wooly_checks_itself
      tags: [client]

# A node that fails here is only left out: it still needs its copy of slurm.conf in the next play.
- name: Install the server and the client
  hosts: wooly_nodes:gpu_nodes:shard_nodes
  become: true
  gather_facts: false
  roles:
    - wooly_common
  tasks:
    - meta: end_host
      when: not wooly_is_pooled
      tags: [always]

    - meta: end_host
      when: wooly_left_out is defined or (wooly_sick is defined and wooly_gres_name not in wooly_in_slurm.gres | default({}))
      tags: [always]

    - block:
        - import_role: {name: wooly_server, tasks_from: prepare.yml}
          vars: {provision_rollback: host}
          tags: [server]

        - vars:
            provision_rollback: host
            provision_guard:
              settings: wooly
              wooly_guard:
                node: "{{ wooly_slurm.node_name }}"
                name: "{{ wooly_server_name }}"
                gres: "{{ wooly_gres_name }}"
                takes_gpus: "{{ wooly_moves_gpus }}"
                by_hand: "{{ wooly_node.by_hand }}"
                daemon_reload: "{{ wooly_unit.daemon_reload | default(true) }}"
                conf: "{{ wooly_slurm_conf }}"
                bin_dir: "{{ wooly_slurm_bin_dir }}"
              # Or the queue would take back, before Slurm's files change, what the node has just been cleared of.
              keep: "{{ wooly_moves_gpus or wooly_node.pool_mib < wooly_live_counts[wooly_gres_name] | default(0) }}"
          block:
            - import_role: {name: wooly_server}
              tags: [server]
            - import_role: {name: wooly_client}
              tags: [client]
            - include_role: {name: wooly_prolog, apply: {tags: [client]}}
              when: wooly_prolog_waits | default(false)
              tags: [client]
      rescue:
        - name: Leave the node out
          set_fact: {wooly_left_out: "{{ ansible_failed_result.msg }}"}
          tags: [always]
        - meta: end_host
          tags: [always]

- name: Hold the nodes whose counts change
  hosts: wooly_nodes:gpu_nodes:shard_nodes
  become: true
  gather_facts: false
  pre_tasks: &needs_the_controller
    - meta: end_host
      when: wooly_checks_itself
      tags: [always]
  roles:
    - wooly_common
    - role: wooly_guard
      tags: [slurm]

- name: Hold the nodes that lack the task prolog
  hosts: slurm_controller:wooly_nodes:gpu_nodes:shard_nodes:slurm_compute:slurm_login
  become: true
  gather_facts: false
  roles:
    - wooly_common
  tasks:
    - import_role: {name: wooly_prolog, tasks_from: shared.yml}
      when: wooly_scripts | length > 0 and wooly_prolog_shared | bool
      tags: [prolog]
    - import_role: {name: wooly_prolog, tasks_from: hold.yml}
      when: wooly_scripts | length > 0 and not wooly_checks_itself
      tags: [slurm]

- name: Give the pools to Slurm
  hosts: slurm_controller:wooly_nodes:gpu_nodes:shard_nodes:slurm_compute:slurm_login
  become: true
  gather_facts: false
  pre_tasks: *needs_the_controller
  roles:
    - wooly_common
    - role: wooly_slurm
      tags: [slurm]

- name: Release the nodes that were behind
  hosts: slurm_controller:wooly_nodes:gpu_nodes:shard_nodes:slurm_compute:slurm_login
  become: true
  gather_facts: false
  pre_tasks: *needs_the_controller
  roles:
    - wooly_common
  tasks:
    - import_role: {name: wooly_prolog, tasks_from: release.yml}
      when: wooly_scripts | length > 0 or (wooly_retires and wooly_settled)
      tags: [slurm]

# After the reload, when Slurm names none of it any more.
- name: Remove what is not wanted, and write the guide
  hosts: slurm_controller:wooly_nodes:gpu_nodes:shard_nodes:slurm_compute:slurm_login
  become: true
  gather_facts: false
  pre_tasks: *needs_the_controller
  roles:
    - wooly_common
    - role: wooly_tidy
      tags: [slurm]

- name: Prove it with a job
  hosts: wooly_nodes:gpu_nodes:shard_nodes
  become: true
  gather_facts: false
  roles:
    - wooly_common
    - wooly_verify
