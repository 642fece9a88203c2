- name: Try a module of our own
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Announce the maintenance
      login_notice:
        text: The GPUs are off on Friday.
        path: "{{ playbook_dir }}/notice.txt"
