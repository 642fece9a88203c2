- name: Release the nodes that have been caught up
  run_once: true
  delegate_to: "{{ wooly_controller }}"
  wooly_release:
    nodes: >-
      {{ none if wooly_scripts | length == 0
         else wooly_hosts | selectattr('wooly_catches_up', 'defined') | map(attribute='wooly_slurm.node_name') | list
              + wooly_prolog_gaps.excused | default([]) }}
    held: "{{ wooly_prolog_gaps.hold | default([]) }}"
    report: "{{ wooly_drift }}"
    conf: "{{ wooly_controller_conf }}"
    bin_dir: "{{ wooly_controller_bin_dir }}"
