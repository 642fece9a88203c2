ansible_user: admin

wooly_shards_per_gpu: 8
wooly_shard_partition: interactive
# Without a default, a job that gives no --mem takes its node's whole RAM, and nothing can run beside it.
wooly_default_mem_per_cpu: 4000
