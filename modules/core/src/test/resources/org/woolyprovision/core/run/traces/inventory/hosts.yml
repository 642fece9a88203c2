all:
  vars:
    ansible_connection: local
    provision_state_dir: "{{ work }}/{{ inventory_hostname }}.state"
    own: "{{ work }}/{{ inventory_hostname }}"
    over_defaults: inventory
    under_play: inventory
  children:
    pair:
      hosts:
        a: {colour: red}
        b: {colour: blue}
    rest:
      hosts:
        c: {colour: green}
