- name: Read what the guide says of the cluster
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  wooly_guide:
    gres: "{{ wooly_gres_name }}"
    feature_prefix: "{{ wooly_feature_prefix }}"
    partition: "{{ wooly_partition }}"
    conf: "{{ wooly_controller_conf }}"
    bin_dir: "{{ wooly_controller_bin_dir }}"
  register: wooly_guide_facts

- when: wooly_has_guide and not wooly_guide_waits
  block:
    - import_tasks: ../../wooly_common/tasks/folder.yml
      vars: {wooly_file: "{{ wooly_guide_path }}"}

    - name: Write the users' guide
      template:
        src: users-guide.md.ftl
        dest: "{{ wooly_guide_path }}"
        follow: true
        mode: "0644"
