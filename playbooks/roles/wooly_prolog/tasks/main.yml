- when: wooly_slurm.node_name != ''
  block:
    - import_role: {name: wooly_common, tasks_from: folder.yml}
      vars: {wooly_file: "{{ wooly_prolog_path }}"}

    - name: Look for the prolog and for the files that it names
      stat:
        path: "{{ item }}"
        follow: true
        get_checksum: false
      loop:
        - "{{ wooly_prolog_path }}"
        - "{{ wooly_client_dir }}/{{ wooly_client_preload }}"
        - "{{ wooly_client_config }}"
      register: wooly_prolog_files

    # When the client moves, a node that runs Wooly jobs keeps its old prolog until the new files are there.
    - name: See whether the prolog must wait for the client
      set_fact:
        wooly_prolog_waits: >-
          {{ wooly_gres_name in wooly_in_slurm.gres | default({})
             and wooly_prolog_files.results[0].stat.exists
             and wooly_prolog_files.results | rejectattr('stat.exists') | list | length > 0 }}

    - name: Write the task prolog
      when: not wooly_prolog_waits
      template:
        src: task-prolog.sh.ftl
        dest: "{{ wooly_prolog_path }}"
        owner: root
        group: root
        mode: "0755"
        validate: sh -n %s
      # Once Slurm names it, a node that cannot run it fails every job.
      vars:
        provision_severity: >-
          {{ 'critical' if wooly_cluster.live_task_prolog == wooly_prolog_path
             and not wooly_prolog_files.results[0].stat.xoth | default(false) else '' }}
      notify: wooly changed
