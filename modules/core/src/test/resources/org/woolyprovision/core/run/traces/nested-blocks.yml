# a: inner always | rescue in rescue | outer always | end
# b: inner body | inner always | rescue in rescue | outer always | end
# c: inner body | inner always | outer body | outer always | end
- hosts: all
  gather_facts: false
  tasks:
    - block:
        - block:
            - fail:
              when: inventory_hostname == 'a'
            - debug: {msg: inner body}
          always:
            - debug: {msg: inner always}
            - fail:
              when: inventory_hostname == 'b'
        - debug: {msg: outer body}
      rescue:
        - block:
            - debug: {msg: "{{ missing }}"}
          rescue:
            - debug: {msg: rescue in rescue}
      always:
        - debug: {msg: outer always}
    - debug: {msg: end}
