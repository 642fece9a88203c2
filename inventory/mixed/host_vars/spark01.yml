# A GB10 is an arm64 machine whose GPU uses the system's RAM, so nvidia-smi cannot tell the pool's size.
wooly_pool_mib: 120000
wooly_client_source: wooly-client-arm64.tar.gz
wooly_server_archive: wooly-server-arm64.tar
