- import_tasks: node.yml
  when: wooly_has_left

- import_tasks: scripts.yml
  when: wooly_retires and wooly_settled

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

- vars: {provision_severity: low}
  block:
    - import_role: {name: wooly_common, tasks_from: folder.yml}
      vars: {wooly_file: "{{ wooly_guide_path }}"}
      when: wooly_has_guide

    - name: Write the users' guide
      when: wooly_has_guide
      template:
        src: users-guide.md.ftl
        dest: "{{ wooly_guide_path }}"
        follow: true
        mode: "0644"

    - name: Remove what an option that is off had installed
      wooly_tidy:
        record: /var/lib/woolyai-parts
        parts: "{{ wooly_parts }}"

- import_tasks: keeper.yml
  when: inventory_hostname in groups.slurm_controller

- import_tasks: notes.yml
  when: wooly_settled
