wooly_server_written: "{{ wooly_licence_copy is changed or wooly_config_copy is changed or wooly_unit_copy is changed }}"

# Whether Slurm would run a Wooly job here now. A drained node runs none, not even in a reservation.
wooly_takes_jobs: >-
  {{ wooly_gres_name in wooly_live_counts
     and (wooly_task_prolog is none or wooly_cluster.live_task_prolog == wooly_task_prolog)
     and wooly_in_slurm.state | intersect(['DOWN', 'DRAIN', 'INVALID_REG', 'NOT_RESPONDING']) | length == 0 }}
