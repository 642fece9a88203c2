# Defaults for the commands that are run in this folder; docs/commands.md lists them.
playbook = "site.yml"
inventory = "inventory"

# To keep a finding of doctor quiet:
# [[silence]]
# finding = "server-port-open"
# reason = "the nodes have a network of their own"
