[#ftl]
[#assign facts = wooly_guide_facts, first = facts.partitions[0], pool = wooly_gres_name]
# Shared GPUs on [=facts.cluster]

<!-- Written by wooly-provision from Slurm's files; an edit here is lost. -->

On these nodes a job asks for GPU memory, not for whole GPUs, and WoolyAI runs it beside other jobs on the same cards.

| Partition | Nodes | GPUs on each | MiB to share on each | Time limit |
| --- | --- | --- | --- | --- |
[#list facts.partitions as partition]
  [#list partition.pools as each]
| [=partition.name][=partition.default?then(" (default)", "")] | [=each.nodes] | [=each.gpus] | [=each.mib] | [=partition.max_time] |
  [/#list]
[/#list]

## A job

```sh
#!/bin/bash[=(wooly_injection == "module")?then(" -l", "")]
#SBATCH --partition=[=first.name]
#SBATCH --gres=[=pool]:[=first.example_mib]
#SBATCH --mem=[=first.example_memory]M
[#if wooly_injection == "spank"]
#SBATCH --wooly
[#elseif wooly_injection != "module"]
#SBATCH --export=ALL,USE_WOOLY=1
[/#if]

[#if wooly_injection == "module"]
module use [=wooly_module_dir]
module load woolyai || exit
[/#if]
echo "This job has $WOOLYAI_RESERVED_VRAM_MIB MiB of GPU memory."
# Your program goes here.
```

- `[=pool]` is MiB on each node; `40K` is 40960. Ask for what you need: the job waits until that much is free.
- Without [#if wooly_injection == "module"]the module[#elseif wooly_injection == "spank"]`--wooly` or `USE_WOOLY=1`[#else]`USE_WOOLY=1`[/#if], the job holds that memory and does not run through WoolyAI. With it, a GPU's name ends in `[=wooly_device_suffix]`.
[#if wooly_injection == "module"]
- If the job's nodes have different amounts, load the module in what `srun` starts.
[/#if]
- `--constraint=[=wooly_feature_prefix]2` asks for a node with at least 2 shared GPUs.
[#list facts.partitions as partition]
  [#if partition.exclusive]
- In [=partition.name] each job gets whole nodes, and so all of their GPU memory.
  [#elseif !partition.has_default_memory]
- In [=partition.name], always give `--mem`. Without it a job takes the node's whole RAM, and waits until the node is empty.
  [/#if]
[/#list]
[#if wooly_on.apptainer]
- `apptainer exec IMAGE COMMAND` works as it is: the job's containers get WoolyAI too. The image needs glibc.
[#else]
- In a container, bind `[=wooly_client_dir]` and `$WOOLYAI_CLIENT_CONFIG`, and pass `LD_PRELOAD` in.
[/#if]
- `WOOLYAI_DEBUG=1` turns on the client's debug output.

## Which GPUs a job sees

WoolyAI picks the GPU, and `CUDA_VISIBLE_DEVICES` plays no part in that.
[#if !facts.confines]
Slurm does not hide GPUs from jobs on this cluster (no device cgroups), so any job can open a shared card directly. Do not: it takes memory that Slurm has given to others.
[#elseif facts.open_nodes?has_content]
Slurm confines jobs by device cgroups, but only for the cards that it hands out as `gpu`. Any job on [=facts.open_nodes] can open a shared card directly. Do not: it takes memory that Slurm has given to others.
[#else]
Slurm confines jobs by device cgroups, so `nvidia-smi` in a job shows only the cards that it got by `--gres=gpu`. WoolyAI reaches the shared ones all the same.
[/#if]
[#if facts.classic_nodes?has_content]
On [=facts.classic_nodes], `--gres=gpu:N` also gives whole GPUs, without WoolyAI.
[/#if]

## When a job does not start

`wooly-provision why JOBID` says what it waits for, and `wooly-provision why --script FILE` checks a script.
[#if wooly_on.watch]
A node whose WoolyAI server is down takes no jobs until that is back; `sinfo -R` shows it.
[/#if]
