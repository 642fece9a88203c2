# shellcheck shell=sh
# crc PATH: prints the CRC-32 of a file or of a link's target, as zip has it, but with the bytes in reverse order.
crc() {
    if [ -L "$1" ]; then readlink -n -- "$1" | gzip -1; else gzip -1 <"$1"; fi | tail -c 8 | od -An -N4 -tx1
}

crcs() {
    command -v gzip >/dev/null || {
        echo "the host has no gzip; install it" >&2
        exit 2
    }
    for path; do echo "=$(crc "$path" 2>/dev/null)"; done
}
