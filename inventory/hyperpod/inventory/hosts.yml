# Amazon SageMaker HyperPod, with wooly-provision running on the controller.
slurm_controller:
  hosts:
    controller:
      ansible_connection: local

# As `sinfo --Node` names them. List every node: one that is replaced comes back bare, and needs another apply.
# For whole GPUs and no WoolyAI, name this group gpu_nodes.
wooly_nodes:
  hosts:
    ip-192-0-2-11:
    ip-192-0-2-12:
