- name: Note where the node's libraries are downloaded
  set_fact: {wooly_download: "{{ wooly_client_from }}"}
  when: wooly_is_pooled and wooly_left_out is not defined and not wooly_client_source

- name: Compare the downloads with their recorded checksums
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true
  vars:
    wooly_downloads: "{{ wooly_hosts | selectattr('wooly_download', 'defined') | map(attribute='wooly_download') | unique | list }}"
  when: wooly_downloads | length > 0
  wooly_downloads:
    sources: "{{ wooly_downloads }}"
    record: "{{ wooly_controller_slurm.conf_dir }}/woolyai-client-checksums"
