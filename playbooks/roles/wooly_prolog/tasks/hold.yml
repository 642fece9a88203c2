# Holds the nodes that have not got the prolog. It belongs in a play before the one that names it: then a node that has
# dropped out on the way is held too, and a rollback has reloaded Slurm by the time that it comes here.

- import_tasks: look.yml
  when: wooly_slurm.node_name != '' and wooly_prolog_missing is not defined

- run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true
  # With no pool in sight, nothing will name the prolog.
  when: >-
    wooly_gres_name in wooly_cluster.gres_types
    or wooly_hosts | selectattr('wooly_has_server', 'defined') | rejectattr('wooly_left_out', 'defined') | list | length > 0
  block:
    - name: See which nodes lack the task prolog
      wooly_prolog_plan:
        scripts: "{{ wooly_script_paths }}"
        coverage: "{{ wooly_coverage }}"
        adopted: "{{ wooly_adopted | default(none) }}"
        ledger: "{{ wooly_prolog_ledger }}"
        gres: "{{ wooly_gres_name }}"
        lenient: "{{ wooly_drift }}"
        conf: "{{ wooly_controller_conf }}"
        bin_dir: "{{ wooly_controller_bin_dir }}"
      register: wooly_prolog_gaps

    - name: Hold them
      when: wooly_prolog_gaps.hold | length > 0
      wooly_hold:
        nodes: "{{ wooly_prolog_gaps.hold }}"
        prolog: "{{ wooly_scripts[0].value }}"
        ledger: "{{ wooly_prolog_ledger }}"
        conf: "{{ wooly_controller_conf }}"
        bin_dir: "{{ wooly_controller_bin_dir }}"

    - name: Remember which nodes have it
      delegate_to: "{{ item[0] }}"
      loop: "{{ wooly_controller_dirs }}"
      loop_control: {label: "{{ item[0] }}"}
      copy:
        dest: "{{ item[1] }}/{{ wooly_prolog_ledger | basename }}"
        follow: true
        content: "{{ wooly_prolog_gaps.ledger }}"
        mode: "0644"
