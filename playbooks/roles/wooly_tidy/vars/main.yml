wooly_keeper_script: /etc/woolyai-keeper.sh
wooly_keeps: "{{ wooly_keeper_dir is not none and inventory_hostname in groups.slurm_controller and not wooly_is_last }}"
# It must not describe someone's edit that the run has left unread.
wooly_guide_waits: "{{ (wooly_controller_before.dropped | default([]) + wooly_controller_before.altered | default([])) | length > 0 }}"
wooly_has_guide: >-
  {{ wooly_guide | bool and inventory_hostname in groups.slurm_controller + groups.slurm_login | default([])
     and wooly_guide_facts.partitions | length > 0 }}

# Whether Slurm has given up the node's pool, in its files and in the controller.
wooly_has_left: >-
  {{ wooly_is_leaving and wooly_settled and not provision_deferred | default(false)
     and (wooly_manage_slurm | bool or wooly_gres_name not in wooly_live_counts) }}

# A part is named only where this run knows that the host can do without its old paths.
wooly_parts: >-
  {{ {'guide': [wooly_guide_path] if wooly_has_guide else []}
     | combine({'module': [wooly_module_dir ~ '/woolyai'] if wooly_carrier == 'module' else []}
               if wooly_carrier == 'module' or (wooly_retires and wooly_settled) else {})
     | combine({'cache': [wooly_cache] if wooly_dedup | bool and wooly_is_pooled else []}
               if wooly_has_left or (wooly_offers_pool and wooly_has_server is defined) else {}) }}
