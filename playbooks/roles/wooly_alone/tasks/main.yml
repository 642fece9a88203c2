# Does for a node on its own what wooly_discover and wooly_check do with the controller's help.

- import_role: {name: wooly_discover, tasks_from: variables.yml}

- name: Stop if the node is to lose Wooly
  fail: {msg: "wooly_state is absent, and only a run of site.yml can take the node's pool out of Slurm first."}
  when: wooly_is_leaving

- import_role: {name: wooly_check, tasks_from: settings.yml}

- name: Find Slurm
  slurm_facts:
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"
  register: wooly_slurm

- name: Stop if Slurm is not installed yet
  fail: {msg: "{{ wooly_slurm.problem }}"}
  when: not wooly_slurm.installed

- name: Read the host's name
  slurp: {src: /proc/sys/kernel/hostname}
  when: wooly_slurm.node_name == ''
  register: wooly_hostname

- name: Take the node to be new to Slurm
  set_fact:
    wooly_is_alone: true
    wooly_with_pool: true
    wooly_may_have_jobs: "{{ wooly_slurm.answering and wooly_slurm.node_name != '' }}"
    wooly_slurm: >-
      {{ wooly_slurm | combine({'node_name': wooly_slurm.node_name or (wooly_hostname.content | b64decode | trim).split('.')[0]}) }}
    wooly_controller_slurm: "{{ wooly_slurm }}"
    wooly_cluster: {nodes: {}, partitions: {}, task_prolog: "", live_task_prolog: ""}
    wooly_node_in_slurm: {name: new, problem: "", runs_slurmd: true, invalid: "", gres: {}, gpu_count: 0, down: false}
    wooly_prolog_plan: {own: {TaskProlog: "", Prolog: "", Epilog: ""}}

- name: Look for the site's own scripts
  wooly_prolog_plan:
    scripts: "{{ wooly_script_paths }}"
    ledger: "{{ wooly_prolog_ledger }}"
    gres: "{{ wooly_gres_name }}"
    conf: "{{ wooly_slurm_conf }}"
    bin_dir: "{{ wooly_slurm_bin_dir }}"
  when: wooly_slurm.conf != ''
  register: wooly_found

- name: Note them
  set_fact: {wooly_prolog_plan: "{{ wooly_found }}"}
  when: wooly_slurm.conf != ''
