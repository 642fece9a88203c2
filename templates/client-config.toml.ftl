<#-- The vendor writes strings unquoted, which is not TOML, and that is the only form known to work. -->
# Written by wooly-provision; change its variables, not this file.
ADDRESS = 127.0.0.1
PORT = ${wooly_port}
SSL = DISABLE
<#-- Left unset, GPUS means GPU 0 alone, while the pool counts them all. -->
GPUS = ${wooly_node.gpus?join(",")}
