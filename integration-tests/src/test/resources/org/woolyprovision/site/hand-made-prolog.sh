#!/bin/sh
# A task prolog of the kind that the vendor's guide leads to. Once /etc/lab/adopted is there, a call of it fails the job.
[ "${USE_WOOLY:-}" = 1 ] || exit 0
echo "export WOOLYAI_CLIENT_CONFIG=/usr/local/etc/wooly-client-config.toml"
echo "export LIB_WOOLY_PATH=/usr/local/lib/woolyai"
echo "export LD_PRELOAD=/usr/local/lib/woolyai/libpreload_dlopen.so"
[ ! -e /etc/lab/adopted ]
