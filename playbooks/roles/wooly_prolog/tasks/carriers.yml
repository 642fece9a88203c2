# The module file or the SPANK plugin. Both call the task prolog's script, and login nodes get them too.

- import_tasks: ../../wooly_common/tasks/folder.yml
  vars: {wooly_file: "{{ wooly_job_script }}"}

- name: Write the script that gives a job its variables
  when: not wooly_prolog_waits
  template:
    src: task-prolog.sh.ftl
    dest: "{{ wooly_job_script }}"
    follow: true
    owner: root
    group: root
    mode: "0755"
    validate: sh -n %s
  vars: {wooly_chained: "", wooly_prolog_bin_dir: "{{ wooly_slurm.bin_dir }}"}
  notify: wooly changed

- when: wooly_carrier == 'module'
  block:
    - import_tasks: ../../wooly_common/tasks/folder.yml
      vars: {wooly_file: "{{ wooly_module_dir }}/woolyai"}

    - name: Write the module file
      template:
        src: modulefile.ftl
        dest: "{{ wooly_module_dir }}/woolyai"
        follow: true
        owner: root
        group: root
        mode: "0644"
      notify: wooly changed

# A host without it would refuse --wooly, or run such a job on the bare GPU.
- name: Install the SPANK plugin
  when: wooly_carrier == 'spank'
  any_errors_fatal: true
  wooly_spank:
    path: "{{ wooly_spank_path }}"
    source: templates/spank-woolyai.c
    built: "{{ wooly_spank_plugin or none }}"
    include_dir: "{{ wooly_spank_include_dir }}"
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"
  vars: {provision_severity: high}
  register: wooly_spank
  notify: wooly changed
