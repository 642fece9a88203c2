wooly_server_written: >-
  {{ [wooly_adoption, wooly_licence_copy, wooly_tls_copy, wooly_config_copy, wooly_unit_copy] | select('changed') | list | length > 0 }}
wooly_way_out: >-
  {{ {'url': wooly_proxy, 'bypass': [wooly_no_proxy or []] | flatten | join(',')} if wooly_proxy else none }}

# Whether Slurm would run a Wooly job here now. A drained node runs none, not even in a reservation.
wooly_takes_jobs: >-
  {{ wooly_gres_name in wooly_live_counts
     and (wooly_task_prolog is none or wooly_cluster.live_task_prolog == wooly_task_prolog)
     and not (wooly_spank | default({})).changed | default(false) and not wooly_adopted | default(none)
     and wooly_in_slurm.state | intersect(['DOWN', 'DRAIN', 'INVALID_REG', 'NOT_RESPONDING']) | length == 0 }}
