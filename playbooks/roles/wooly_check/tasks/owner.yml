- name: Stop if another tool owns slurm.conf
  fail:
    msg: |-
      {{ wooly_controller_slurm.conf }} says "{{ wooly_controller_slurm.generated_by }}", so that tool would wipe these edits.
      Set wooly_edit_generated_conf to true, and copy the lines that plan shows into the tool's template.
  when: wooly_controller_slurm.generated_by != '' and not wooly_edit_generated_conf | bool
