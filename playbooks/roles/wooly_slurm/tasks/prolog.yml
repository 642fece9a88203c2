# The last steps before any of Slurm's files names the task prolog.

- run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true
  block:
    # Asked again, since a job may have started on a node just before it was held.
    - name: Check that each node has the task prolog or is held
      wooly_prolog_plan:
        scripts: "{{ wooly_script_paths }}"
        coverage: "{{ wooly_coverage }}"
        adopted: "{{ wooly_adopted | default(none) }}"
        ledger: "{{ wooly_prolog_ledger }}"
        gres: "{{ wooly_gres_name }}"
        held: "{{ wooly_prolog_gaps.hold | default([]) }}"
        lenient: "{{ wooly_drift }}"
        conf: "{{ wooly_controller_conf }}"
        bin_dir: "{{ wooly_controller_bin_dir }}"

    - name: Remember the site's own task prolog
      delegate_to: "{{ item[0][0] }}"
      loop: "{{ wooly_controller_dirs | product(wooly_prolog_plan.memos | selectattr('text')) | list }}"
      loop_control: {label: "{{ item[0][0] }}"}
      copy:
        dest: "{{ item[0][1] }}/{{ item[1].name }}"
        follow: true
        content: "{{ item[1].text }}"
        mode: "0644"

    - name: Forget a task prolog that the site has given up
      delegate_to: "{{ item[0][0] }}"
      loop: "{{ wooly_controller_dirs | product(wooly_prolog_plan.memos | selectattr('stale')) | list }}"
      loop_control: {label: "{{ item[0][0] }}"}
      file:
        path: "{{ item[0][1] }}/{{ item[1].name }}"
        state: absent

# A host that is still in the run after this play has its files, and a slurmd that has read them.
- name: Note that the node is being caught up
  when: not wooly_prolog_missing | default(true) and wooly_slurmd_may_restart
  set_fact: {wooly_catches_up: true}
