# Amazon SageMaker HyperPod, with wooly-provision running on the controller. slurm.sh adds the nodes.
slurm_controller:
  hosts:
    controller:
      ansible_connection: local

# The nodes whose GPUs are shared, by the groups that slurm.sh makes. Keep the last: it has those that are set up already.
# For whole GPUs and no WoolyAI, name this group gpu_nodes.
wooly_nodes:
  children:
    partition_gpu:
    gres_gpu:
    gres_woolyai_vram:
