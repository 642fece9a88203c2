# For a node on its own; boot.sh runs it.
- import_playbook: wooly.provision.node
