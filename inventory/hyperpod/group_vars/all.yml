ansible_user: ubuntu

wooly_license_file: license.json
wooly_client_source: wooly-client

# Both are found without help; they are not on sudo's path.
wooly_slurm_bin_dir: /opt/slurm/bin
wooly_slurm_conf: /opt/slurm/etc/slurm.conf

# The cluster's agent rewrites slurm.conf when nodes change. Run `drift` to notice, and `apply` to put the edits back.
wooly_edit_generated_conf: true

# HyperPod's partitions give each job whole nodes. Uncomment this for jobs to share one.
#wooly_remove_exclusive: true
