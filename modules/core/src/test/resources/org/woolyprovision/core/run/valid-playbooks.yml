# Facts are used in a later play and through hostvars.
- hosts: a
- hosts: b
  gather_facts: false
  tasks:
    - debug: {msg: "{{ hostvars.a.ansible_hostname }} {{ hostvars.a.ansible_facts.hostname }}"}
---
# A variable is set and used under the same condition.
- hosts: a
  gather_facts: false
  tasks:
    - {stat: {path: "{{ own }}"}, register: file}
    - {set_fact: {size: "{{ file.stat.size }}"}, when: file.stat.exists}
    - {debug: {msg: "{{ size }} {{ never_set }}"}, when: file.stat.exists}
    - {debug: {msg: "{{ size }}"}, when: size is defined}
---
# Only a rescue sets the variable.
- hosts: a
  gather_facts: false
  tasks:
    - block: [command: "false"]
      rescue: [set_fact: {why: "{{ ansible_failed_result.rc }}"}]
    - debug: {msg: "{{ why }}"}
---
# A task on the control machine makes the file that another copies.
- hosts: a
  gather_facts: false
  tasks:
    - {stat: {path: "{{ own }}"}, register: file}
    - {copy: {dest: "{{ work }}/made", content: text}, delegate_to: c, when: not file.stat.exists}
    - copy: {src: "{{ work }}/made", dest: "{{ own }}"}
---
# The host leaves before the task that lacks a variable.
- hosts: a
  gather_facts: false
  tasks:
    - {stat: {path: "{{ own }}"}, register: file}
    - {meta: end_host, when: not file.stat.exists}
    - debug: {msg: "{{ never_set }}"}
    - {meta: noop, when: never_set}
---
# Nothing can notify the handler that lacks a variable, and another sets one.
- hosts: a
  gather_facts: false
  pre_tasks:
    - {debug: {}, notify: broken}
    - {command: "true", notify: sets}
  tasks:
    - debug: {msg: "{{ answer.rc }}"}
  handlers:
    - {name: broken, debug: {msg: "{{ never_set }}"}}
    - {name: sets, command: "true", register: answer}
---
# A command chooses the hosts of a play, which sets a variable.
- hosts: a
  gather_facts: false
  tasks:
    - {command: echo b, register: chosen}
- hosts: "{{ hostvars.a.chosen.stdout }}"
  gather_facts: false
  tasks:
    - set_fact: {ready: true}
- hosts: b
  gather_facts: false
  tasks:
    - debug: {msg: "{{ ready }}"}
---
# A loop goes over the results of another.
- hosts: a
  gather_facts: false
  tasks:
    - {command: "echo {{ item }}", loop: [1, 2], register: said}
    - {debug: {msg: "{{ item.item }} {{ item.stdout }}"}, loop: "{{ said.results }}", when: item.rc == 0}
