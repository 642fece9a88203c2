ansible_user: admin

wooly_license_file: license.json
wooly_client_source: wooly-client-x86_64.tar.gz
# Written by: docker save -o wooly-server-x86_64.tar woolyai/server:cuda12.9.1-latest
wooly_server_archive: wooly-server-x86_64.tar

# Slurm hands these GPUs out as "gpu" today. The pool takes their place once no job holds them.
wooly_classic_gpus: replace
# Without a default, a job that gives no --mem takes its node's whole RAM, and nothing can run beside it.
wooly_default_mem_per_cpu: 4000

# Where associations are enforced, the sanity job needs a user that has one.
wooly_sanity_user: hpctest
wooly_sanity_account: operations
wooly_sanity_wait: 600
