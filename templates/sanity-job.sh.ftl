[#ftl]
#!/bin/sh
# The batch script of the sanity job. It starts in a folder that holds sanity-sums.py.

python=[=quote(wooly_sanity_python)]
suffix=[=quote(wooly_device_suffix)]
libraries=[=quote(wooly_client_dir)]
preload=[=quote(wooly_client_dir + "/" + wooly_client_preload)]
client_config=[=quote(wooly_client_config)]
asked_for=$1
[#if wooly_injection == "module"]

# As in a user's script, "module" comes from the login scripts.
if [ "${2:-}" != loaded ]; then
    # shellcheck disable=SC2016 # the inner shell expands these
    exec bash -lc 'module use "$1" && module load woolyai; exec sh "$2" "$3" loaded' bash [=quote(wooly_module_dir)] "$0" "$1"
fi
[/#if]

status=0
expect() {
    [ "$2" = "$3" ] && return
    echo "$1 is \"$2\" in the job, and should be \"$3\""
    status=1
}

# A partition that gives out whole nodes gives the whole pool too.
[ "${WOOLYAI_RESERVED_VRAM_MIB:-0}" -gt "$asked_for" ] ||
    expect WOOLYAI_RESERVED_VRAM_MIB "${WOOLYAI_RESERVED_VRAM_MIB:-}" "$asked_for"
if grep -q [=quote("^" + wooly_routing_url_key + " *=")] "$client_config"; then
    expect "REQUIRED_VRAM of WOOLYAI_CLIENT_CONFIG" "$(sed -n 's/^REQUIRED_VRAM *= *//p' "${WOOLYAI_CLIENT_CONFIG:-/dev/null}")" \
        "${WOOLYAI_RESERVED_VRAM_MIB:-}"
else
    expect WOOLYAI_CLIENT_CONFIG "${WOOLYAI_CLIENT_CONFIG:-}" "$client_config"
fi
expect LIB_WOOLY_PATH "${LIB_WOOLY_PATH:-}" "$libraries"
preloads=${LD_PRELOAD:-}
expect "The first entry of LD_PRELOAD" "${preloads%%:*}" "$preload"
if [ "$status" -ne 0 ]; then
[#if wooly_injection == "none"]
    echo "wooly_injection is none, so your site must set these variables in each job that has USE_WOOLY=1, and it has not."
[#elseif wooly_injection == "module"]
    echo "The module woolyai did not do its work. Check that a login shell on this node has Lmod or Environment Modules."
[#elseif wooly_injection == "spank"]
    echo "The SPANK plugin did not do its work. Check its line in plugstack.conf, and slurmd's log."
[#else]
    echo "The task prolog did not do its work. Check TaskProlog in slurm.conf, and that slurmd has read it."
[/#if]
    exit 1
fi

if ! command -v "$python" >/dev/null; then
    echo "$python is not there for $(id -un). Install Python 3, or set wooly_sanity_python."
    exit 1
fi
exec "$python" sanity-sums.py "$suffix"
