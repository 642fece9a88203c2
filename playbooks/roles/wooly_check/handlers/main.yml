# The edits that owner.yml drafts name this topic. A draft notifies nothing, so it never runs.
- name: Leave Slurm as it is
  listen: slurm changed
  debug: {msg: Slurm's files were only drafted.}
