# The node's own slurm.conf may not name the site's Prolog or Epilog, and ours would call it for every job.

- name: Look for the site's own Prolog and Epilog
  stat:
    # Of a pattern, its folder.
    path: "{{ item | regex_replace('/[^/]*[*?[].*', '/') }}"
    follow: true
    get_checksum: false
    get_mime: false
    get_attributes: false
  loop: "{{ ['Prolog', 'Epilog'] | select('in', wooly_script_paths) | map('extract', wooly_prolog_plan.own) | select | list }}"
  register: wooly_site_hooks

- name: Stop if the node lacks one
  any_errors_fatal: true
  loop: "{{ wooly_site_hooks.results | default([]) | rejectattr('stat.exists') | map(attribute='item') | list }}"
  when: not wooly_drift
  fail:
    msg: the site's own {{ item }} is not on this node, and Slurm would drain it at its next job. Put it there. Nothing was changed.
