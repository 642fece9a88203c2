- name: Keep the prolog for as long as Slurm names it
  listen: wooly changed
  wooly_keep_prolog:
    paths: "{{ wooly_script_paths.values() | list }}"
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"

- name: Keep the shared prolog for as long as Slurm names it
  listen: wooly shared prolog changed
  run_once: true
  delegate_to: "{{ wooly_prolog_writer or wooly_controller }}"
  wooly_keep_prolog:
    paths: "{{ wooly_script_paths.values() | list }}"
    conf: "{{ wooly_controller_conf }}"
    bin_dir: "{{ wooly_controller_bin_dir }}"
