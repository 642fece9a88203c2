# Gives a node its own copy of the prolog. A shared one is written by shared.yml.

- when: wooly_task_prolog is not none and not wooly_prolog_shared | bool and wooly_slurm.node_name != ''
  block:
    - import_tasks: look.yml

    - import_role: {name: wooly_common, tasks_from: folder.yml}
      vars: {wooly_file: "{{ wooly_prolog_path }}"}

    - name: Write the task prolog
      when: not wooly_prolog_waits
      template:
        src: task-prolog.sh.ftl
        dest: "{{ wooly_prolog_path }}"
        follow: true
        owner: root
        group: root
        mode: "0755"
        validate: sh -n %s
      # Once Slurm names it, a node that cannot run it fails every job.
      vars:
        wooly_prolog_bin_dir: "{{ wooly_slurm.bin_dir }}"
        provision_severity: "{{ 'critical' if wooly_cluster.live_task_prolog == wooly_prolog_path and wooly_prolog_missing else '' }}"
      notify: wooly changed

    - name: Note that the node has the task prolog
      when: wooly_prolog_missing and not wooly_prolog_waits
      set_fact: {wooly_prolog_missing: false}
