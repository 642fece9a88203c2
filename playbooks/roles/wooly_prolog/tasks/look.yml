- name: Look for the prolog and for the files that it names
  stat:
    path: "{{ item }}"
    follow: true
    get_checksum: false
    get_mime: false
    get_attributes: false
  loop:
    - "{{ wooly_prolog_path }}"
    - "{{ wooly_client_dir }}/{{ wooly_client_preload }}"
    - "{{ wooly_client_config }}"
  register: wooly_prolog_files

# When the client moves, a node that runs Wooly jobs keeps its old prolog until the new files are there.
- name: See whether the prolog must wait for the client
  set_fact:
    wooly_prolog_missing: "{{ not wooly_prolog_files.results[0].stat.xoth | default(false) }}"
    wooly_prolog_waits: >-
      {{ wooly_gres_name in wooly_in_slurm.gres | default({})
         and wooly_prolog_files.results[0].stat.exists
         and wooly_prolog_files.results | rejectattr('stat.exists') | list | length > 0 }}
