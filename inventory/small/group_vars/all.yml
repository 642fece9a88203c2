# An account that may use sudo on every host. Its key comes from your agent or ~/.ssh.
ansible_user: admin

# A relative path is looked for beside site.yml.
wooly_license_file: license.json

# The control machine downloads this release once and copies it to the nodes. It must suit their processor.
wooly_client_release: nvidia-arm64-0.2.1
