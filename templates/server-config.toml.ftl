# Written by wooly-provision; change its variables, not this file.
[SERVER]
LISTEN_ADDR = tcp::${wooly_port}
