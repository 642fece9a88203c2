- import_tasks: node.yml
  when: wooly_has_left

- import_tasks: scripts.yml
  when: wooly_retires and wooly_settled

- when: wooly_with_pool
  block:
    - import_tasks: guide.yml
      vars: {provision_severity: low}

    - name: Remove what an option that is off had installed
      wooly_tidy:
        record: /var/lib/woolyai-parts
        parts: "{{ wooly_parts }}"
      vars: {provision_severity: low}

    - import_tasks: keeper.yml
      when: inventory_hostname in groups.slurm_controller

- import_tasks: notes.yml
  when: wooly_settled
