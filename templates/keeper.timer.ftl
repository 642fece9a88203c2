# Written by wooly-provision; change its variables, not this file.
[Unit]
Description=Looks for changes to Slurm's files or nodes

[Timer]
OnActiveSec=${wooly_keeper_interval}
OnUnitInactiveSec=${wooly_keeper_interval}
AccuracySec=1

[Install]
WantedBy=timers.target
