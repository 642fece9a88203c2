# Has Slurm hand out parts of GPUs as "shard" on the hosts of shard_nodes, and leaves every other node as it is.
# Pull it in with `- import_playbook: wooly.provision.shard`. site.yml does this too, in one reload with the rest.

- import_playbook: site.yml
  vars:
    wooly_only: [shard_nodes]
