<#-- The vendor writes strings unquoted, which is not TOML, and that is the only form known to work. -->
# Written by wooly-provision; change its variables, not this file.
<#if wooly_routing_url??>
<#-- REQUIRED_VRAM is each job's own, and goes into a copy of this file. -->
${wooly_routing_url_key} = ${wooly_routing_url}
  <#if wooly_routing_node_groups?has_content>
CONTROLLER_NODE_GROUP_IDS = ${wooly_routing_node_groups?is_sequence?then(wooly_routing_node_groups?join(","), wooly_routing_node_groups)}
  </#if>
  <#if wooly_routing_gpu_mode??>
GPU_MODE = ${wooly_routing_gpu_mode}
  </#if>
SSL = ${wooly_client_ssl}
<#else>
ADDRESS = 127.0.0.1
PORT = ${wooly_port}
SSL = ${wooly_client_ssl}
<#-- Left unset, GPUS means GPU 0 alone, while the pool counts them all. -->
GPUS = ${wooly_node.gpus?join(",")}
</#if>
<#if wooly_client_gpu_count??>
GPU_COUNT = ${wooly_client_gpu_count}
</#if>
<#if wooly_priority??>
PRIO = ${wooly_priority}
</#if>
<#if wooly_on.dedup>
WOOLYAI_WEIGHTS_DEDUP = true
</#if>
<#if wooly_swap??>
WOOLYAI_SWAP_FROM_VRAM = ${wooly_on.swap?then(1, 0)}
</#if>
<#list wooly_client_extra as key, value>
${key} = ${value}
</#list>
