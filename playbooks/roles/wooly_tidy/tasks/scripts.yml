# Removes the ways of giving a job its variables that Slurm has stopped using.

# The ledger comes first, so that no later run counts on a file that is gone.
- run_once: true
  delegate_to: "{{ wooly_controller }}"
  any_errors_fatal: true
  when: wooly_prolog_plan.retired | default([]) | length > 0
  block:
    - name: Read the ledger
      wooly_prolog_plan:
        scripts: "{{ wooly_script_paths }}"
        ledger: "{{ wooly_prolog_ledger }}"
        adopted: "{{ wooly_adopted }}"
        gres: "{{ wooly_gres_name }}"
        conf: "{{ wooly_controller_conf }}"
        bin_dir: "{{ wooly_controller_bin_dir }}"
      register: wooly_retiring

    - name: Note that no node has the old scripts
      delegate_to: "{{ item[0] }}"
      loop: "{{ wooly_controller_dirs }}"
      loop_control: {label: "{{ item[0] }}"}
      copy:
        dest: "{{ item[1] }}/{{ wooly_prolog_ledger | basename }}"
        follow: true
        content: "{{ wooly_retiring.ledger }}"
        mode: "0644"

- name: Remove the scripts that Slurm no longer names
  when: wooly_prolog_plan.retired | default([]) | length > 0 and not wooly_prolog_shared | bool
  wooly_retire:
    paths: "{{ wooly_prolog_plan.retired }}"
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"
  register: wooly_retired

- name: Remove the SPANK plugin
  when: wooly_carrier != 'spank'
  wooly_spank: {path: "{{ wooly_spank_path }}"}

- name: Remove the script that the plugin and the module file call
  when: wooly_carrier not in ['module', 'spank']
  wooly_remove:
    files: ["{{ wooly_job_script }}"]
    folders: ["{{ wooly_helper_dir }}"]

- name: Note that the host has none of them
  set_fact: {wooly_is_tidy: true}
  when: not wooly_retired.stays | default(false)
