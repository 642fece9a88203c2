- name: Check the node
  wooly_check:
    image: "{{ wooly_server_from }}"
    drivers:
      cuda: "{{ wooly_server_cuda }}"
      minimum: "{{ wooly_minimum_drivers }}"
      shipped: "{{ wooly_shipped_drivers }}"
    runtime: "{{ wooly_runtime }}"
    container: "{{ wooly_server_name }}"
    adopt: "{{ wooly_adopt }}"
    port: "{{ wooly_port }}"
    client: "{{ wooly_client_from }}"
    client_dir: "{{ wooly_client_dir }}"
    pool:
      gpus: "{{ wooly_gpus }}"
      gpu_count: "{{ wooly_gpu_count }}"
      mib: "{{ wooly_pool_mib }}"
      reserve_mib: "{{ wooly_reserve_mib }}"
      unified_models: "{{ wooly_unified_models }}"
      unified_percent: "{{ wooly_unified_percent }}"
      classic_gpus: "{{ wooly_classic_gpus }}"
    image_space_mib: "{{ wooly_server_space_mib }}"
    timeout: "{{ wooly_gpu_timeout }}"
    slurm: "{{ wooly_node_in_slurm }}"
  register: wooly_node
