# The timer that applies the site again after the cloud's agent has been at work.

- when: wooly_keeps
  block:
    - name: Write the keeper
      loop:
        - {src: keeper.sh.ftl, dest: "{{ wooly_keeper_script }}"}
        - {src: keeper.service.ftl, dest: /etc/systemd/system/woolyai-keeper.service}
        - {src: keeper.timer.ftl, dest: /etc/systemd/system/woolyai-keeper.timer}
      loop_control: {label: "{{ item.dest }}"}
      template:
        src: "{{ item.src }}"
        dest: "{{ item.dest }}"
        follow: true
        owner: root
        group: root
        mode: "0644"
      register: wooly_keeper

    - name: Keep its timer running, and start it at boot
      systemd:
        name: woolyai-keeper.timer
        daemon_reload: "{{ wooly_keeper is changed }}"
        enabled: true
        state: "{{ 'restarted' if wooly_keeper is changed else 'started' }}"

# The service is not stopped, since this very run may be its own.
- when: not wooly_keeps
  block:
    - name: Remove the keeper
      wooly_remove:
        files: ["{{ wooly_keeper_script }}", /etc/systemd/system/woolyai-keeper.service]

    - import_tasks: ../../wooly_common/tasks/no_unit.yml
      vars: {wooly_old_unit: woolyai-keeper.timer}
