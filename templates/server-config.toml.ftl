# Written by wooly-provision; change its variables, not this file.
[SERVER]
<#if wooly_tls_cert_file?has_content>
LISTEN_ADDR = ssl::${wooly_port}
SSL_CERT_FILE = ${wooly_server_home}/cert.pem
SSL_KEY_FILE = ${wooly_server_home}/${wooly_tls_key_file?has_content?then("key.pem", "cert.pem")}
<#else>
LISTEN_ADDR = tcp::${wooly_port}
</#if>
<#if wooly_routing_nats_urls?has_content>
CONTROLLER_NATS_URL = ${wooly_routing_nats_urls?is_sequence?then(wooly_routing_nats_urls?join(","), wooly_routing_nats_urls)}
NODE_NAME = ${wooly_routing_node_name!wooly_slurm.node_name}
  <#if wooly_routing_node_id??>
NODE_ID = ${wooly_routing_node_id}
  </#if>
NODE_ADDRESS = ${wooly_routing_node_address!wooly_slurm.node_name}
</#if>
<#list wooly_server_extra as key, value>
${key} = ${value}
</#list>
