# Each job step reads plugstack.conf anew. Only configless nodes need a reload, to get the file.

- vars:
    wooly_plugstack_line: "{{ 'optional ' ~ wooly_spank_path ~ ' ' ~ wooly_job_script if wooly_carrier == 'spank' else none }}"
    provision_severity: high
  block:
    - name: Edit the controller's plugstack.conf
      run_once: true
      delegate_to: "{{ wooly_controller }}"
      wooly_plugstack:
        conf: "{{ wooly_controller_slurm.conf }}"
        line: "{{ wooly_plugstack_line }}"
        edit: "{{ wooly_manage_slurm }}"
      register: wooly_plugstack

    - name: Edit the host's plugstack.conf
      when: inventory_hostname != wooly_controller and wooly_slurm.conf in wooly_slurm.writes
      wooly_plugstack:
        conf: "{{ wooly_slurm.conf }}"
        line: "{{ wooly_plugstack_line }}"
        edit: "{{ wooly_manage_slurm }}"

- name: Owe a reload, which sends plugstack.conf
  owe: {handler: slurm changed}
  vars: {provision_severity: ignore}
  when: wooly_cluster.configless and wooly_plugstack is changed
