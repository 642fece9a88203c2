- name: Upgrade a service
  hosts: all
  become: true
  gather_facts: false
  tasks:
    - name: Make a folder
      file: {path: /usr/local/app/release-2, state: directory, owner: user1, mode: "0750"}
      tags: [file]
    - name: Add a file
      copy: {dest: /usr/local/app/release-2/program, content: "new release\n", owner: user1, mode: "0755"}
      tags: [file]
    - name: Move the link
      file: {path: /usr/local/app/current, src: release-2/program, state: link}
      notify: Restart
    - name: Replace the config
      copy: {dest: /etc/app/app.conf, content: "new config\n{{ 'padding ' * 1000 }}\n"}
      notify: Restart
    - name: Edit the unit
      lineinfile: {path: /etc/systemd/system/app.service, regexp: ^Environment=, line: Environment=UNIT=new}
      notify: Restart
    - name: Start it at boot
      systemd: {name: app, enabled: true, state: started}
    - name: Remove a tree
      file: {path: /usr/local/app/obsolete, state: absent}
  handlers:
    - name: Restart
      systemd: {name: app, state: restarted, daemon_reload: true}
