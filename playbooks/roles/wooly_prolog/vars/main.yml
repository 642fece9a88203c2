wooly_prolog_unseen: >-
  {{ wooly_prolog_path }} is on {{ wooly_prolog_writer or wooly_controller }} and not here, although wooly_prolog_shared is
  true. Mount its file system on this node.
wooly_has_own_scripts: "{{ wooly_scripts | length > 0 and not wooly_prolog_shared | bool and wooly_slurm.node_name != '' }}"
wooly_script_template: "{{ 'task-prolog.sh.ftl' if item.key == 'TaskProlog' else 'job-hook.sh.ftl' }}"
