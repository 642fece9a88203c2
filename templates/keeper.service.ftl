# Written by wooly-provision; change its variables, not this file.
[Unit]
Description=Puts WoolyAI's settings back after a change to Slurm's files or nodes
After=slurmctld.service

[Service]
Type=oneshot
# For HOME, and so for root's SSH keys.
User=root
ExecStart=/bin/sh ${wooly_keeper_script}
SuccessExitStatus=3
TimeoutStartSec=6h
