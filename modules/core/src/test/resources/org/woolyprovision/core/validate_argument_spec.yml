- name: text that can be converted fits
  args: {argument_spec: {port: {type: int}}, provided_arguments: {port: "22"}}
- name: a fault names the option inside a list
  args:
    argument_spec: {users: {type: list, elements: dict, options: {name: {required: true}}}}
    provided_arguments: {users: [{}]}
  fails: users.name is required
- name: a type must be one of Ansible's
  args: {argument_spec: {port: {type: integer}}, provided_arguments: {port: 22}}
  fails: cannot have the type
