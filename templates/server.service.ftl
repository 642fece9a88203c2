# Written by wooly-provision; change its variables, not this file.
[Unit]
Description=WoolyAI Server
<#assign docker = wooly_node.runtime == "docker">
Wants=${docker?then("docker.service ", "")}network-online.target
After=${docker?then("docker.service ", "")}network-online.target nftables.service nvidia-persistenced.service nvidia-fabricmanager.service
StartLimitIntervalSec=0

[Service]
ExecStartPre=-${wooly_node.docker} rm --force ${wooly_server_name}
# Notes what this start reads, so that a later run can tell whether the server has the present files.
RuntimeDirectory=${wooly_server_name}
ExecStartPre=-/bin/sh -c 'sha256sum ${wooly_server_files?join(" ")} >${wooly_server_checksums}'
ExecStartPre=-/bin/sh -c 'grep ^LISTEN_ADDR ${wooly_server_dir}/woolyai-server-config.toml >/run/${wooly_server_name}/listens'
ExecStartPre=/bin/sh -c '[ ! -f ${wooly_firewall_path} ] || nft -f ${wooly_firewall_path}'
<#if docker>
# Given by --gpus alone, the devices would be taken away by the next daemon-reload.
ExecStartPre=-/bin/sh ${wooly_server_dir}/devices.sh
EnvironmentFile=-/run/${wooly_server_name}/devices
</#if>
ExecStart=${wooly_node.docker} run --rm --name ${wooly_server_name} --label wooly-provision=server \
    --pull never --network=host \
<#if !docker>
    --security-opt=label=disable<#list wooly_node.uuids as uuid> --device=nvidia.com/gpu=${uuid}<#else> --device=nvidia.com/gpu=all</#list> \
<#elseif wooly_node.uuids?has_content>
    --gpus '"device=${wooly_node.uuids?join(",")}"' $DEVICES \
<#else>
    --gpus all $DEVICES \
</#if>
    --mount type=bind,readonly,source=${wooly_server_dir}/woolyai-server-config.toml,target=${wooly_server_home}/config \
    --mount type=bind,readonly,source=${wooly_server_dir}/license.json,target=${wooly_server_home}/license.json \
<#list wooly_tls_files as file>
    --mount type=bind,readonly,source=${wooly_server_dir}/${file.name},target=${wooly_server_home}/${file.name} \
</#list>
<#if wooly_on.dedup>
    --mount type=bind,source=${wooly_cache}/shared_mem,target=${wooly_server_home}/shared_mem \
</#if>
    --entrypoint ${wooly_server_entrypoint} \
    ${wooly_node.pinned_image}
ExecStop=-${wooly_node.docker} stop ${wooly_server_name}
Restart=always
RestartSec=5
SuccessExitStatus=143

[Install]
WantedBy=multi-user.target
