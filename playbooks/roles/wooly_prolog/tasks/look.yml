- name: Look for the prolog and for the files that it names
  stat:
    path: "{{ item }}"
    follow: true
    get_checksum: false
    get_mime: false
    get_attributes: false
  loop: >-
    {{ [wooly_client_dir ~ '/' ~ wooly_client_preload, wooly_client_config, wooly_task_prolog or wooly_job_script]
       + wooly_script_paths.values() | list }}
  register: wooly_prolog_files

# When the client moves, a node that runs Wooly jobs keeps its old prolog until the new files are there.
- name: See whether the prolog must wait for the client
  set_fact:
    wooly_prolog_missing: "{{ wooly_prolog_files.results[3:] | map(attribute='stat.xoth', default=false) | reject | list | length > 0 }}"
    wooly_prolog_waits: >-
      {{ wooly_gres_name in wooly_in_slurm.gres | default({})
         and wooly_prolog_files.results[2].stat.exists
         and wooly_prolog_files.results[:2] | rejectattr('stat.exists') | list | length > 0 }}
