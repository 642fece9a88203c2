- name: Check the licence
  when: wooly_is_pooled
  wooly_license:
    file: "{{ wooly_license_file }}"

- name: Check the files that the settings name
  when: wooly_is_pooled
  wooly_settings:
    client: "{{ wooly_client_from }}"
    image: "{{ wooly_server_from }}"
    certificate: "{{ wooly_tls_cert_file or none }}"
    key: "{{ wooly_tls_key_file or none }}"
