# The last steps before any of Slurm's files names the prolog.

- name: Look for the task prolog
  stat:
    path: "{{ wooly_prolog_path }}"
    follow: true
    get_checksum: false
  register: wooly_prolog

- name: Check that every node has the task prolog
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true
  vars:
    wooly_covered: "{{ wooly_hosts | selectattr('wooly_prolog.stat.exists') | map(attribute='wooly_slurm.node_name') | list }}"
  wooly_prolog_plan:
    coverage: "{{ wooly_coverage | combine({'covered': wooly_covered}) }}"
    memo: "{{ wooly_prolog_memo }}"
    conf: "{{ wooly_controller_conf }}"
    bin_dir: "{{ wooly_controller_bin_dir }}"

- name: Remember the site's own task prolog
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true
  copy:
    dest: "{{ wooly_prolog_memo }}"
    content: |
      # The site's own TaskProlog, which WoolyAI's calls first. Edit the next line and apply to change it.
      {{ wooly_chained_prolog }}
    mode: "0644"
  when: wooly_chained_prolog != ''
