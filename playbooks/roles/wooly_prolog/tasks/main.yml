- when: wooly_slurm.node_name != ''
  block:
    - import_role: {name: wooly_common, tasks_from: folder.yml}
      vars: {wooly_file: "{{ wooly_prolog_path }}"}

    - name: Write the task prolog
      template:
        src: task-prolog.sh.ftl
        dest: "{{ wooly_prolog_path }}"
        owner: root
        group: root
        mode: "0755"
        validate: sh -n %s
      notify: wooly changed
