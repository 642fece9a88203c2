- name: it fails with a message of its own
  args: {}
  fails: Failed as requested from task
