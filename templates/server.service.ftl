# Written by wooly-provision; change its variables, not this file.
[Unit]
Description=WoolyAI Server
Wants=docker.service network-online.target
After=docker.service network-online.target nvidia-persistenced.service nvidia-fabricmanager.service
StartLimitIntervalSec=0

[Service]
ExecStartPre=-${wooly_node.docker} rm --force ${wooly_server_name}
# Notes what this start reads, so that a later run can tell whether the server has the present files.
RuntimeDirectory=${wooly_server_name}
ExecStartPre=-/bin/sh -c 'sha256sum ${wooly_server_files?join(" ")} >${wooly_server_checksums}'
ExecStart=${wooly_node.docker} run --rm --name ${wooly_server_name} --label wooly-provision=server \
    --pull never --gpus all --network=host \
    --mount type=bind,readonly,source=${wooly_server_dir}/woolyai-server-config.toml,target=${wooly_server_home}/config \
    --mount type=bind,readonly,source=${wooly_server_dir}/license.json,target=${wooly_server_home}/license.json \
    --entrypoint ${wooly_server_entrypoint} \
    ${wooly_node.pinned_image}
ExecStop=-${wooly_node.docker} stop ${wooly_server_name}
Restart=always
RestartSec=5
SuccessExitStatus=143

[Install]
WantedBy=multi-user.target
