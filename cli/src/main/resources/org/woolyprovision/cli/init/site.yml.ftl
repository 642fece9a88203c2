# Sets up GPU sharing on the Slurm cluster "${cluster}". Your own plays may go before or after this line.
- import_playbook: wooly.provision.site
