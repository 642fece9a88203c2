<#macro hosts entries>
  hosts:
<#list entries as host>
    ${host.name}:<#if host.comment != "">  # ${host.comment}</#if>
<#list host.variables as name, value>
      ${name}: ${value}
</#list>
</#list>
</#macro>
# The cluster "${cluster}": Slurm ${version}, with ${layout} files.

slurm_controller:
<@hosts controllers/>

# These get the WoolyAI Server and a pool of GPU memory. For Slurm's own gpu or shard, use gpu_nodes or shard_nodes instead.
wooly_nodes:
<@hosts pooled/>

# Every other compute node. Slurm has one task prolog for the whole cluster, so these need it too.
slurm_compute:
<@hosts others/>

# Hosts that only submit jobs. Slurm does not know them; list any that has a slurm.conf of its own.
slurm_login:
  hosts:
