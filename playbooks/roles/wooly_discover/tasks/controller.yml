# Of several controllers, the run works through the one in charge, whichever the inventory lists first.

- name: Ask the controllers which is in charge
  delegate_to: "{{ item }}"
  ignore_unreachable: true
  slurm_facts:
    conf: "{{ hostvars[item].wooly_slurm_conf | default(wooly_slurm_conf) }}"
    bin_dir: "{{ hostvars[item].wooly_slurm_bin_dir | default(wooly_slurm_bin_dir) }}"
  loop: "{{ groups.slurm_controller }}"
  register: wooly_controllers

- name: Work through that one
  set_fact:
    wooly_controller: >-
      {{ wooly_controllers.results | selectattr('in_charge', 'defined') | selectattr('in_charge') | map(attribute='item')
         | first | default(groups.slurm_controller[0]) }}
