- import_tasks: ../../wooly_common/tasks/no_unit.yml
  vars: {wooly_old_unit: "{{ wooly_watch_name }}.service"}

- name: Remove the script that watches the server
  when: not wooly_job_check | bool
  file: {path: "{{ wooly_watch_script }}", state: absent}
