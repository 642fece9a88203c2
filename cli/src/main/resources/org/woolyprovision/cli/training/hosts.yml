all:
  vars: {names: [a, b]}
  children:
    nodes:
      hosts:
        "n[1:2]": {size: 1}
