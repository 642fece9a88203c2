# Half of this node stays with jobs that need whole GPUs.
wooly_gpus: [0, 1]
wooly_classic_gpus: split
