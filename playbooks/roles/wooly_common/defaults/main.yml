# Every variable of the bundled playbook. Set them in the inventory. Those that describe a node may differ by host.
# Each is checked before any host is contacted, and any other name that starts with wooly_ is refused.

# --- What you must give ---

# WoolyAI's licence, on the control machine.
wooly_license_file:
# Where the client libraries come from; set exactly one. The control machine fetches them, never the nodes.
wooly_client_release:   # a tag, such as nvidia-arm64-0.2.1
wooly_client_url:       # a folder that holds the libraries, or an archive of them
wooly_client_source:    # a folder or an archive on the control machine
# The SHA-256 of each library, by its name. Unset: a download must be what the same address gave the first time.
wooly_client_checksums:

# --- Installing and removing ---

# present, or absent to take Wooly off the host. Once no node has a pool, it leaves the whole cluster.
wooly_state: present
# True to take over a container and a task prolog that were set up by hand.
wooly_adopt: false

# --- The pool ---

# The GPUs that Wooly gets, as a list of nvidia-smi's indices or UUIDs. Unset: all that have MIG off.
wooly_gpus:
# MiB that Slurm may hand out on a node. Unset: those GPUs' memory, less the server's reserve.
wooly_pool_mib:
# MiB that are kept for the server itself.
wooly_reserve_mib: 2048
# The share of the RAM that is the pool where the GPU has no memory of its own, rounded down to 1000 MiB.
wooly_unified_percent: 97
# How many GPUs a node must have. Unset: no fewer than Slurm and the PCI bus have, so a lost card never shrinks the pool.
wooly_gpu_count:
# Where Slurm already hands out the GPUs as "gpu": stop, replace, split (it keeps those outside wooly_gpus) or overlap.
wooly_classic_gpus: stop

# --- Classic scheduling, for gpu_nodes and shard_nodes ---

# The GPUs' type in Slurm, or "none". Unset: the site's own types stay, and new ones follow the model, such as h100.
wooly_gpu_type:
# How many shards each GPU of a host in shard_nodes has.
wooly_shards_per_gpu: 4

# --- Partitions ---

# A partition for wooly_nodes, gpu_nodes and shard_nodes; it is made if it is missing. The nodes stay in their others.
wooly_partition:
wooly_gpu_partition:
wooly_shard_partition:
# A DefMemPerCPU in MiB for that partition, or else for each that has such a node. It counts for all the partition's jobs.
wooly_default_mem_per_cpu:
# True to take OverSubscribe=EXCLUSIVE off each partition that has such a node.
wooly_remove_exclusive: false

# --- The server ---

# The TCP port that the server listens on.
wooly_port: 10000
# docker, podman (with CDI), or auto for Docker where the node has it.
wooly_runtime: auto
# The server's container image.
wooly_server_image: woolyai/server:cuda12.9.1-latest
# A file from `docker save` on the control machine, to load in place of a pull.
wooly_server_archive:
# The image is pulled once. Set this to any new text, such as a date, to pull a moving tag again.
wooly_server_revision:
# The image's CUDA version, where its name does not tell it.
wooly_server_cuda:
# The folder of the server's config, licence and scripts on a node.
wooly_server_dir: /etc/woolyai
# MiB that Docker must have free before it takes the image.
wooly_server_space_mib: 10240
# Seconds to wait for the server to be ready.
wooly_server_wait: 300
# Whether a new server or client must compute a sum, outside Slurm, before any job may reach it.
wooly_trial: true
# A login for the image's registry. It is used for the pull, and not kept on the node.
wooly_registry_username:
wooly_registry_password:
# The nodes' way to the registry, as http://HOST:PORT, and a list of the hosts that they reach without it.
wooly_proxy:
wooly_no_proxy:
# PEM files on the control machine. With a certificate the server speaks TLS; the key may be in the same file.
wooly_tls_cert_file:
wooly_tls_key_file:
# True for an nftables table that keeps other machines off wooly_port, except for this list of addresses and networks.
wooly_firewall: false
wooly_firewall_allow: []
# More keys for the server's config.
wooly_server_extra: {}

# --- A server that is down ---

# Whether a node drains itself once its server has been down for so many seconds, and resumes when it is back.
wooly_watch: true
wooly_watch_grace: 30
# True for a cluster Prolog that requeues a Wooly job if its node's server is down.
wooly_job_check: false
# True for a cluster Prolog and Epilog that write each job's VRAM to the node's system log.
wooly_job_log: false

# --- The client's options; one that is unset is left to the vendor's default ---

# A job's priority: from 0, the highest, to 4.
wooly_priority:
# Over how many GPUs a job's work is spread.
wooly_client_gpu_count:
# True or false: whether weights may be swapped out of a full GPU.
wooly_swap:
# True for jobs to share equal weights. The server's cache is then woolyai-server-cache, in this folder.
wooly_dedup: false
wooly_dedup_dir: /var/cache
# The value of SSL. The vendor documents only this one, so with TLS ask them for the other.
wooly_client_ssl: DISABLE
# More keys for the client's config.
wooly_client_extra: {}

# --- Routing through a WoolyAI Controller ---

# Where clients ask for a server, and the list of NATS addresses at which servers register.
wooly_routing_url:
wooly_routing_nats_urls:
# How a server registers. Unset: by the node's name in Slurm, with no id, and at that name as its address.
wooly_routing_node_name:
wooly_routing_node_id:
wooly_routing_node_address:
# What clients ask for: a list of node groups, and Shared or Exclusive.
wooly_routing_node_groups:
wooly_routing_gpu_mode:

# --- Running jobs ---

# Where a change would harm jobs: defer it to a later apply, hold the node until they have ended, or force it.
wooly_on_busy: defer
# With hold: how many busy nodes may be kept from new jobs at a time, and the seconds that one run waits for them.
wooly_hold_nodes: 2
wooly_hold_wait: 600
# How many nodes get a new server or client at a time, after the first one: a number, or a share of those that need it.
wooly_batch: 25%

# --- The client and the task prolog ---

# Where a node keeps the client's libraries, and their config.
wooly_client_dir: /usr/local/lib/woolyai
wooly_client_config: /usr/local/etc/wooly-client-config.toml
# How a job gets its variables: task_prolog, module, spank, or none if your site sets them itself.
wooly_injection: task_prolog
# Seconds that a starting job may wait for a busy controller to tell its share.
wooly_job_wait: 60
# True to give a job's Apptainer and Singularity containers the client too.
wooly_apptainer: false
# Where the module file woolyai goes.
wooly_module_dir: /etc/modulefiles
# A ready-built SPANK plugin on the control machine. Unset: each host builds its own.
wooly_spank_plugin:
# The folder that holds slurm/spank.h. Unset: the include folder beside Slurm's commands.
wooly_spank_include_dir:
# Where the plugin goes, and the script that it and the module file call.
wooly_helper_dir: /usr/local/lib/woolyai-slurm
# Where the task prolog goes.
wooly_prolog_path: /usr/local/bin/woolyai-task-prolog.sh
# True if every node sees wooly_prolog_path on a shared file system.
wooly_prolog_shared: false
# The host that writes a shared prolog; unset, the controller. Then the seconds that a node may take to see it.
wooly_prolog_writer:
wooly_prolog_shared_wait: 90
# True if the nodes outside this run get the prolog in another way.
wooly_prolog_allow_gaps: false
# A node that is up but cannot be given the prolog is held. Past this share of Slurm's nodes, the run stops instead.
wooly_prolog_max_held_percent: 10

# --- Slurm ---

# The path of slurm.conf, and the folder of Slurm's commands. Unset: both are found by asking the host.
wooly_slurm_conf:
wooly_slurm_bin_dir:
# True to edit a file of Slurm's whose header says that another tool generates it.
wooly_edit_generated_conf: false
# False to leave Slurm's files and daemons to the site. The run then only says what they lack.
wooly_manage_slurm: true
# Seconds to wait for the controller to answer after a reload, and for the nodes to register.
wooly_slurm_wait: 120
# Whether the pool is in AccountingStorageTRES, where slurmdbd is in use.
wooly_accounting: true
# Whether the controller and the login nodes get a guide for users, and where.
wooly_guide: true
wooly_guide_path: /usr/local/share/woolyai-guide.md

# --- Cloud clusters ---

# The site folder on the controller. If set, a timer there applies it whenever Slurm's files or nodes have changed.
wooly_keeper_dir:
# What it runs in that folder, as root, and the seconds between its looks.
wooly_keeper_command: wooly-provision apply site.yml
wooly_keeper_interval: 60

# --- The checks ---

# Nothing starts if more than this share of the GPU nodes fail their checks.
wooly_max_failed_percent: 50
# Seconds that nvidia-smi may take.
wooly_gpu_timeout: 30

# --- The sanity job ---

# Who submits it. Unset: the user that you log in as, or nobody if that is root.
wooly_sanity_user:
# The account and QOS that it is submitted with.
wooly_sanity_account:
wooly_sanity_qos:
# Unset: the dedicated partition; without one, the default partition if the node is in it, or else the node's first that is up.
wooly_sanity_partition:
# Seconds that the job may wait in the queue, and minutes that it may run.
wooly_sanity_wait: 120
wooly_sanity_minutes: 5
# How many nodes have sanity jobs in the queue at a time. --forks is a limit too.
wooly_sanity_at_once: 32
# The job uses PyTorch if this Python has a CUDA build of it, and the CUDA driver API otherwise.
wooly_sanity_python: python3
# The VRAM and the RAM that it asks for.
wooly_sanity_vram_mib: 2048
wooly_sanity_memory_mib: 2048
# "owed" runs the job after a change; the verify command sets "always".
wooly_verify: owed

# --- Facts from the vendors' documents; change them only if a new release does ---

# The pool's name in Slurm, and the start of the features that count a node's GPUs.
wooly_gres_name: woolyai_vram
wooly_feature_prefix: woolyai_gpu_count_
# How the name of a device ends when a job reaches it through Wooly.
wooly_device_suffix: (WOOLY)
# The server's container and unit, its program and folder in the image, and the line that it logs when it is ready.
wooly_server_name: woolyai-server
wooly_server_entrypoint: /usr/local/bin/server-entrypoint.bash
wooly_server_home: /home/automation/.wooly
wooly_server_ready_line: server listening on
# Where releases are downloaded from, the library that jobs preload, and all the libraries of a release.
wooly_client_releases: https://github.com/Wooly-AI/woolyai-client-libraries/releases/download
wooly_client_preload: libpreload_dlopen.so
wooly_client_files:
  - libpreload_dlopen.so
  - libwooly.so
  - libwooly-12.so
  - libwooly-12.9.1.so
  - libwooly-13.so
  - libwooly-13.1.1.so
# By CUDA version: the oldest driver that works, and the one that it came with.
wooly_minimum_drivers: {"12": "525", "13": "580"}
wooly_shipped_drivers: {"12.9.1": "575.57.08", "13.1.1": "590.48.01"}
# The GPUs that have no memory of their own.
wooly_unified_models: [GB10]
# One of the vendor's pages spells it WOOLYAI_CONTROLLER_URL.
wooly_routing_url_key: CONTROLLER_URL
