# Writes the one prolog that all nodes see. It comes after the client, which may have moved.

- import_tasks: look.yml
  when: wooly_slurm.node_name != ''

- run_once: true
  delegate_to: "{{ wooly_prolog_writer or wooly_controller }}"
  any_errors_fatal: true
  block:
    - import_tasks: ../../wooly_common/tasks/folder.yml
      vars: {wooly_file: "{{ wooly_prolog_path }}"}

    # No owner is set, since the file server may not let root give files away.
    - name: Write the shared task prolog
      when: item.key != 'TaskProlog' or wooly_hosts | map(attribute='wooly_prolog_waits', default=false) | select | list | length == 0
      loop: "{{ wooly_scripts }}"
      loop_control: {label: "{{ item.key }}"}
      template:
        src: "{{ wooly_script_template }}"
        dest: "{{ item.value }}"
        follow: true
        mode: "0755"
        validate: sh -n %s
      vars:
        wooly_hook: "{{ item.key }}"
        wooly_chained: "{{ wooly_prolog_plan.own[item.key] }}"
        wooly_prolog_bin_dir: "{{ wooly_controller_slurm.bin_dir }}"
        provision_severity: >-
          {{ 'critical' if wooly_cluster.live_task_prolog == wooly_prolog_path
             and wooly_hosts | map(attribute='wooly_prolog_missing', default=false) | select | list | length > 0 else '' }}
      register: wooly_shared_prolog
      notify: wooly shared prolog changed

- name: Owe a sanity job for the shared prolog
  owe: {handler: Run the sanity job}
  vars: {provision_severity: ignore}
  when: wooly_is_pooled and wooly_shared_prolog is changed

- when: wooly_prolog_missing | default(false)
  block:
    - name: Report a node that cannot run the shared prolog
      when: wooly_drift and wooly_shared_prolog is not changed
      drift_finding:
        subject: the shared task prolog
        msg: "{{ wooly_prolog_unseen }}"
      vars: {provision_severity: critical}

    # A network file system remembers for a while that a file was not there.
    - name: Wait until the node sees the shared prolog
      loop: "{{ wooly_script_paths.values() | list }}"
      wait_for:
        path: "{{ item }}"
        timeout: "{{ wooly_prolog_shared_wait }}"
        msg: "{{ wooly_prolog_unseen }}"

    - name: Note that the node sees the task prolog
      set_fact: {wooly_prolog_missing: false}
