${mark}
# "schedule install" replaces this file. Keep changes of your own in a drop-in: see "systemctl edit".

[Unit]
Description=Drift check of ${name} by wooly-provision
<#if system>
Wants=network-online.target
After=network-online.target remote-fs.target
</#if>

[Service]
Type=oneshot
<#if system>
# Without this, systemd sets no HOME.
User=root
</#if>
WorkingDirectory=${folder}
<#list environment as variable>
Environment=${variable}
</#list>
ExecStart=${command}
SyslogIdentifier=wooly-provision
# Drift (2) and an unreachable host (3) are findings. The unit fails only when the check itself does.
SuccessExitStatus=2 3
# A check that hung would keep every later one from starting.
TimeoutStartSec=6h
