# For site.yml and node.yml. With no role in it, this play sees only the variables that the site has set.

- name: List the site's variables
  hosts: slurm_controller:wooly_nodes:gpu_nodes:shard_nodes:slurm_compute:slurm_login
  # status and doctor log in as the first play does.
  become: true
  gather_facts: false
  tasks:
    - name: Note their names
      set_fact: {wooly_given: "{{ query('varnames', '^wooly_') }}"}
      when: wooly_given is not defined
      tags: [always]
