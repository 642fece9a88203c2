# Written by wooly-provision; change its variables, not this file.
[Unit]
Description=Drains this Slurm node while the WoolyAI Server is down
StartLimitIntervalSec=0

[Service]
ExecStart=/bin/sh ${wooly_watch_script} watch
ExecStop=-/bin/sh ${wooly_watch_script} leave
Restart=always
RestartSec=5

[Install]
WantedBy=multi-user.target
