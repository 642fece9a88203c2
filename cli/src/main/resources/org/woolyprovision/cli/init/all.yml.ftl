# docs/variables.md lists every variable. Paths start at the folder of site.yml.

# Name these two, and the site is ready for plan.
wooly_license_file:    # WoolyAI's license.json
wooly_client_source:   # a folder or archive of the client libraries; or set wooly_client_release to a tag

# Each node pulls the server's image, unless you name a file from "docker save".
# wooly_server_archive: wooly-server.tar

# Who submits the sanity job. Unset: the user that you log in as, or nobody if that is root.
# wooly_sanity_user: alice
<#if classic != "">

# Slurm hands out the GPUs of ${classic} as "gpu" now. "replace" takes that away once no job holds one, and scripts with
# --gres=gpu then no longer run there. "overlap" offers both, so one card can be booked twice;
# "split" divides them, by wooly_gpus.
wooly_classic_gpus: replace
<#elseif overlaps>

# Some nodes offer their GPUs both as the pool and as "gpu". "replace" would take the second away.
wooly_classic_gpus: overlap
</#if>
<#if unsized != "">

# In ${unsized}, a job without --mem gets its node's whole RAM, and so runs alone. This default counts for all jobs there.
# wooly_default_mem_per_cpu: ${share}
</#if>
<#if exclusive != "">

# ${exclusive} has OverSubscribe=EXCLUSIVE, so no two jobs share a node until that goes.
# wooly_remove_exclusive: true
</#if>
<#if generated != "">

# The header of slurm.conf says: ${generated}
# So Slurm's files are left to that tool, and plan prints the lines to add to its template.
wooly_manage_slurm: false
</#if>
<#if login?size gt 0>

# How to log in. The user needs sudo.
<#list login as name, value>
${name}: ${value}
</#list>
</#if>
