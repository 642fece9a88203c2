# Has Slurm hand out whole GPUs as "gpu" on the hosts of gpu_nodes, and leaves every other node as it is.
# Pull it in with `- import_playbook: wooly.provision.gpu`. site.yml does this too, in one reload with the rest.

- import_playbook: site.yml
  vars:
    wooly_only: [gpu_nodes]
