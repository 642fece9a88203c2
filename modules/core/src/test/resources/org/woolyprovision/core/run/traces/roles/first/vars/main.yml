role_over_play: role
task_over_role: role
