# A GB10 is an arm64 machine whose GPU uses the system's RAM, so the pool and the jobs' --mem share it.
wooly_pool_mib: 90000
wooly_client_source: wooly-client-arm64.tar.gz
wooly_server_archive: wooly-server-arm64.tar
