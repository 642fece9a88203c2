${mark}
# "schedule install" replaces this file. Keep changes of your own in a drop-in: see "systemctl edit".

[Unit]
Description=Timer for the drift check of ${name} by wooly-provision

[Timer]
OnCalendar=${calendar}
AccuracySec=1s
# A check that fell due while the machine was off is made up for.
Persistent=true

[Install]
WantedBy=timers.target
