# GPU, CPU and login nodes, none of which reaches the internet.
slurm_controller:
  hosts:
    head:

wooly_nodes:
  hosts:
    gpu[01:16]:
    spark01:

# Every other node that runs jobs. TaskProlog is cluster-wide, so they all need the prolog.
slurm_compute:
  hosts:
    cpu[001:120]:

# Hosts that only submit jobs. Their copies of slurm.conf get the same edits.
slurm_login:
  hosts:
    login[1:2]:
