# Fifty everyday tasks that mean the same to ansible-playbook and to wooly-provision. They are written out and not
# looped, because both tools have a cost for each task.
- hosts: all
  become: true
  gather_facts: false
  vars:
    base: "/opt/timed/{{ inventory_hostname }}"
    cards: 4
    card_mib: 81559
  tasks:
    - name: Make conf
      file: {path: "{{ base }}/conf", state: directory, mode: "0755"}
    - name: Make conf/queues
      file: {path: "{{ base }}/conf/queues", state: directory, mode: "0755"}
    - name: Make conf/agents
      file: {path: "{{ base }}/conf/agents", state: directory, mode: "0755"}
    - name: Make hooks
      file: {path: "{{ base }}/hooks", state: directory, mode: "0755"}
    - name: Make current
      file: {path: "{{ base }}/current", state: directory, mode: "0755"}
    - name: Make stamps
      file: {path: "{{ base }}/stamps", state: directory, mode: "0755"}
    - name: Render alpha
      template: {src: agent.ini.j2, dest: "{{ base }}/conf/agents/alpha.ini", mode: "0640"}
    - name: Render bravo
      template: {src: agent.ini.j2, dest: "{{ base }}/conf/agents/bravo.ini", mode: "0640"}
    - name: Render charlie
      template: {src: agent.ini.j2, dest: "{{ base }}/conf/agents/charlie.ini", mode: "0640"}
    - name: Render delta
      template: {src: agent.ini.j2, dest: "{{ base }}/conf/agents/delta.ini", mode: "0640"}
    - name: Render echo
      template: {src: agent.ini.j2, dest: "{{ base }}/conf/agents/echo.ini", mode: "0640"}
    - name: Render foxtrot
      template: {src: agent.ini.j2, dest: "{{ base }}/conf/agents/foxtrot.ini", mode: "0640"}
    - name: Render golf
      template: {src: agent.ini.j2, dest: "{{ base }}/conf/agents/golf.ini", mode: "0640"}
    - name: Render hotel
      template: {src: agent.ini.j2, dest: "{{ base }}/conf/agents/hotel.ini", mode: "0640"}
    - name: Render india
      template: {src: agent.ini.j2, dest: "{{ base }}/conf/agents/india.ini", mode: "0640"}
    - name: Render juliett
      template: {src: agent.ini.j2, dest: "{{ base }}/conf/agents/juliett.ini", mode: "0640"}
    - name: Write the hook alpha
      copy: {dest: "{{ base }}/hooks/alpha", content: "#!/bin/sh\nlogger alpha {{ inventory_hostname }}\n", mode: "0750"}
    - name: Write the hook bravo
      copy: {dest: "{{ base }}/hooks/bravo", content: "#!/bin/sh\nlogger bravo {{ inventory_hostname }}\n", mode: "0750"}
    - name: Write the hook charlie
      copy: {dest: "{{ base }}/hooks/charlie", content: "#!/bin/sh\nlogger charlie {{ inventory_hostname }}\n", mode: "0750"}
    - name: Write the hook delta
      copy: {dest: "{{ base }}/hooks/delta", content: "#!/bin/sh\nlogger delta {{ inventory_hostname }}\n", mode: "0750"}
    - name: Write the hook echo
      copy: {dest: "{{ base }}/hooks/echo", content: "#!/bin/sh\nlogger echo {{ inventory_hostname }}\n", mode: "0750"}
    - name: Write the hook foxtrot
      copy: {dest: "{{ base }}/hooks/foxtrot", content: "#!/bin/sh\nlogger foxtrot {{ inventory_hostname }}\n", mode: "0750"}
    - name: Write the hook golf
      copy: {dest: "{{ base }}/hooks/golf", content: "#!/bin/sh\nlogger golf {{ inventory_hostname }}\n", mode: "0750"}
    - name: Write the hook hotel
      copy: {dest: "{{ base }}/hooks/hotel", content: "#!/bin/sh\nlogger hotel {{ inventory_hostname }}\n", mode: "0750"}
    - name: Write the hook india
      copy: {dest: "{{ base }}/hooks/india", content: "#!/bin/sh\nlogger india {{ inventory_hostname }}\n", mode: "0750"}
    - name: Write the hook juliett
      copy: {dest: "{{ base }}/hooks/juliett", content: "#!/bin/sh\nlogger juliett {{ inventory_hostname }}\n", mode: "0750"}
    - name: Set the queue alpha
      lineinfile: {path: "{{ base }}/conf/queues/sizes", regexp: "^alpha ", line: "alpha {{ card_mib // 1 }}", create: true, mode: "0644"}
    - name: Set the queue bravo
      lineinfile: {path: "{{ base }}/conf/queues/sizes", regexp: "^bravo ", line: "bravo {{ card_mib // 2 }}", create: true, mode: "0644"}
    - name: Set the queue charlie
      lineinfile: {path: "{{ base }}/conf/queues/sizes", regexp: "^charlie ", line: "charlie {{ card_mib // 3 }}", create: true, mode: "0644"}
    - name: Set the queue delta
      lineinfile: {path: "{{ base }}/conf/queues/sizes", regexp: "^delta ", line: "delta {{ card_mib // 4 }}", create: true, mode: "0644"}
    - name: Set the queue echo
      lineinfile: {path: "{{ base }}/conf/queues/sizes", regexp: "^echo ", line: "echo {{ card_mib // 5 }}", create: true, mode: "0644"}
    - name: Set the queue foxtrot
      lineinfile: {path: "{{ base }}/conf/queues/sizes", regexp: "^foxtrot ", line: "foxtrot {{ card_mib // 6 }}", create: true, mode: "0644"}
    - name: Set the queue golf
      lineinfile: {path: "{{ base }}/conf/queues/sizes", regexp: "^golf ", line: "golf {{ card_mib // 7 }}", create: true, mode: "0644"}
    - name: Set the queue hotel
      lineinfile: {path: "{{ base }}/conf/queues/sizes", regexp: "^hotel ", line: "hotel {{ card_mib // 8 }}", create: true, mode: "0644"}
    - name: Set the queue india
      lineinfile: {path: "{{ base }}/conf/queues/sizes", regexp: "^india ", line: "india {{ card_mib // 9 }}", create: true, mode: "0644"}
    - name: Set the queue juliett
      lineinfile: {path: "{{ base }}/conf/queues/sizes", regexp: "^juliett ", line: "juliett {{ card_mib // 10 }}", create: true, mode: "0644"}
    - name: Set the queue kilo
      lineinfile: {path: "{{ base }}/conf/queues/sizes", regexp: "^kilo ", line: "kilo {{ card_mib // 11 }}", create: true, mode: "0644"}
    - name: Set the queue lima
      lineinfile: {path: "{{ base }}/conf/queues/sizes", regexp: "^lima ", line: "lima {{ card_mib // 12 }}", create: true, mode: "0644"}
    - name: Limit the group alpha
      blockinfile: {path: "{{ base }}/conf/groups", marker: "# {mark} alpha", block: "[alpha]\njobs = 8", create: true, mode: "0644"}
    - name: Limit the group bravo
      blockinfile: {path: "{{ base }}/conf/groups", marker: "# {mark} bravo", block: "[bravo]\njobs = 16", create: true, mode: "0644"}
    - name: Limit the group charlie
      blockinfile: {path: "{{ base }}/conf/groups", marker: "# {mark} charlie", block: "[charlie]\njobs = 24", create: true, mode: "0644"}
    - name: Limit the group delta
      blockinfile: {path: "{{ base }}/conf/groups", marker: "# {mark} delta", block: "[delta]\njobs = 32", create: true, mode: "0644"}
    - name: Link alpha
      file: {src: "{{ base }}/hooks/alpha", dest: "{{ base }}/current/alpha", state: link}
    - name: Link bravo
      file: {src: "{{ base }}/hooks/bravo", dest: "{{ base }}/current/bravo", state: link}
    - name: Link charlie
      file: {src: "{{ base }}/hooks/charlie", dest: "{{ base }}/current/charlie", state: link}
    - name: Link delta
      file: {src: "{{ base }}/hooks/delta", dest: "{{ base }}/current/delta", state: link}
    - name: Stamp alpha once
      command: {cmd: "touch {{ base }}/stamps/alpha", creates: "{{ base }}/stamps/alpha"}
    - name: Stamp bravo once
      command: {cmd: "touch {{ base }}/stamps/bravo", creates: "{{ base }}/stamps/bravo"}
    - name: Look at a hook
      stat: {path: "{{ base }}/hooks/alpha"}
      register: hook
    - name: Check that it can run
      assert: {that: hook.stat.executable}
