ansible_user: ubuntu
# A new node has a key that nobody has seen. One that differs from a known key is still refused.
ansible_ssh_common_args: -o StrictHostKeyChecking=accept-new

wooly_license_file: license.json
wooly_client_source: wooly-client
wooly_classic_gpus: replace

# Both are found without help; they are not on sudo's path.
wooly_slurm_bin_dir: /opt/slurm/bin
wooly_slurm_conf: /opt/slurm/etc/slurm.conf

# The cluster's agent writes slurm.conf anew when nodes change. A timer on the controller then applies this folder again.
wooly_edit_generated_conf: true
wooly_keeper_dir: /fsx/wooly
# boot.sh gives a new node the task prolog.
wooly_prolog_allow_gaps: true

# HyperPod's partitions give each job whole nodes. Uncomment this for jobs to share one.
#wooly_remove_exclusive: true
