# Gives a node its own copy of the prolog. A shared one is written by shared.yml.

- import_tasks: look.yml
  when: wooly_installs and (wooly_carrier in ['module', 'spank'] or wooly_has_own_scripts)

- when: wooly_has_own_scripts
  block:
    - import_tasks: ../../wooly_common/tasks/folder.yml
      vars: {wooly_file: "{{ wooly_prolog_path }}"}

    - name: Write the task prolog
      when: not (wooly_prolog_waits and item.key == 'TaskProlog')
      loop: "{{ wooly_scripts }}"
      loop_control: {label: "{{ item.key }}"}
      template:
        src: "{{ wooly_script_template }}"
        dest: "{{ item.value }}"
        follow: true
        # On its own, a node may not know which of the site's scripts to call.
        force: "{{ wooly_is_alone is not defined }}"
        owner: root
        group: root
        mode: "0755"
        validate: sh -n %s
      # Once Slurm names it, a node that cannot run it fails every job.
      vars:
        wooly_hook: "{{ item.key }}"
        wooly_chained: "{{ wooly_prolog_plan.own[item.key] }}"
        wooly_prolog_bin_dir: "{{ wooly_slurm.bin_dir }}"
        provision_severity: "{{ 'critical' if wooly_cluster.live_task_prolog == wooly_prolog_path and wooly_prolog_missing else '' }}"
      notify: wooly changed

    - name: Note that the node has the task prolog
      when: wooly_prolog_missing and not (wooly_prolog_waits and wooly_task_prolog)
      set_fact: {wooly_prolog_missing: false}

- import_tasks: carriers.yml
  when: wooly_carrier in ['module', 'spank']
