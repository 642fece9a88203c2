- name: Keep the prolog for as long as Slurm names it
  listen: wooly changed
  wooly_keep_prolog:
    path: "{{ wooly_prolog_path }}"
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"
