- name: Stored
  hosts: all
  gather_facts: false
  tasks:
    - name: Edit
      slurm_conf: {path: "{{ playbook_dir }}/node/slurm.conf", set: {TaskProlog: /p.sh}, slurm_version: "24.11"}
    - name: Add a folder
      file: {path: "{{ playbook_dir }}/node/d", state: directory, mode: "0755"}
    - name: Add a file
      copy: {content: "{{ text }}\n", dest: "{{ playbook_dir }}/node/d/new", mode: "0644"}
      notify: Reload
    - name: Add a link
      file: {path: "{{ playbook_dir }}/node/link", src: d/new, state: link}
    - name: Remove
      file: {path: "{{ playbook_dir }}/node/gone", state: absent}
  handlers:
    - name: Reload
      command: {argv: [test, -e, "{{ playbook_dir }}/ready"]}
