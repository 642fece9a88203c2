- hosts: all
  gather_facts: false
  vars: {text: "{{ playbook_dir }}/text.j2", new: "{{ playbook_dir }}/new"}
  tasks:
    - file: {path: "{{ new }}", state: directory, mode: "0755"}
    - template: {src: text.j2, dest: "{{ new }}/a", mode: "0644"}
    - copy: {content: text, dest: "{{ new }}/b", mode: "0644"}
      notify: Say so
    - lineinfile: {path: "{{ text }}", regexp: "^a", line: a}
    - blockinfile: {path: "{{ text }}", block: b}
    - file: {src: "{{ text }}", dest: "{{ new }}/c", state: link}
    - command: {cmd: "true", creates: "{{ text }}"}
    - stat: {path: "{{ playbook_dir }}/site.yml"}
      register: found
    - assert: {that: found.stat.exists}
  handlers:
    - name: Say so
      debug: {msg: changed}
