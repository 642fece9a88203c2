# The controller's notes serve the hosts that missed an edit. So they go only after a run that has reached every host.

- name: Say why the old task prolog stays
  run_once: true
  when: wooly_installs and not wooly_retires and wooly_cluster.task_prolog in wooly_prolog_plan.retired | default([])
  defer:
    msg: slurm.conf goes on naming the task prolog until a run reaches every host of wooly_nodes.

- run_once: true
  when: wooly_listed | difference(ansible_play_hosts) | length == 0
  vars:
    provision_severity: low
    wooly_all_tidy: "{{ wooly_hosts | rejectattr('wooly_is_tidy', 'defined') | list | length == 0 }}"
  block:
    - name: Remove the shared scripts that Slurm no longer names
      delegate_to: "{{ wooly_prolog_writer or wooly_controller }}"
      when: wooly_all_tidy and wooly_prolog_shared | bool
      wooly_retire:
        paths: "{{ wooly_prolog_plan.retired | default([]) }}"
        conf: "{{ wooly_controller_conf }}"
        bin_dir: "{{ wooly_controller_bin_dir }}"

    - name: Forget what the partitions have got back
      delegate_to: "{{ item[0] }}"
      when: wooly_undo.after not in ['', wooly_undo.during]
      loop: "{{ wooly_controller_dirs }}"
      loop_control: {label: "{{ item[0] }}"}
      copy:
        dest: "{{ item[1] }}/{{ wooly_partitions_note | basename }}"
        follow: true
        content: "{{ wooly_undo.after }}"
        mode: "0644"

    - name: Remove the notes that no host needs
      delegate_to: "{{ item[0] }}"
      loop: "{{ wooly_controller_dirs }}"
      loop_control: {label: "{{ item[0] }}"}
      wooly_remove:
        files: >-
          {{ (([wooly_partitions_note | basename] if wooly_undo.after == '' else [])
              + (wooly_prolog_plan.memos | default([]) | rejectattr('wanted') | map(attribute='name') | list if wooly_all_tidy else [])
              + ([wooly_prolog_ledger | basename] if wooly_all_tidy and wooly_scripts | length == 0 else [])
              + (['woolyai-client-checksums'] if wooly_is_last else []))
             | map('regex_replace', '^', item[1] ~ '/') | list }}
