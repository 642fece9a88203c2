# Stops wooly_old_unit and removes its file, if it is there.

- name: Look for the unit
  stat:
    path: "/etc/systemd/system/{{ wooly_old_unit }}"
    get_checksum: false
    get_mime: false
    get_attributes: false
  register: wooly_old_unit_file

- when: wooly_old_unit_file.stat.exists
  block:
    - name: Stop the unit
      systemd: {name: "{{ wooly_old_unit }}", enabled: false, state: stopped}

    - name: Remove the unit
      file: {path: "/etc/systemd/system/{{ wooly_old_unit }}", state: absent}

    - name: Have systemd forget the unit
      systemd: {daemon_reload: true}
