#!/bin/sh
# Usage: try PLUGIN                        fails unless $SRUN can load it
#        build PLUGIN COMPILER HEADERS     from the C file on standard input; writes PLUGIN.sha256 too
set -e
plugin=$2
work=$(mktemp -d)
trap 'rm -rf "$work" "$2.new"' EXIT

if [ "$1" = build ]; then
    plugin=$2.new
    "$3" -shared -fPIC -O2 -I "$4" -o "$plugin" -x c -
    chmod 755 "$plugin"
fi

# With files of its own, so that a plugin which crashes harms no job.
echo "required $plugin" >"$work/plugstack.conf"
{
    printf '%s\n' ClusterName=trial SlurmctldHost=localhost "PlugStackConfig=$work/plugstack.conf"
    grep -Ei '^ *(PluginDir|AuthType|CredType) *=' "${SLURM_CONF:-/dev/null}" || true
} >"$work/slurm.conf"
said=$(SLURM_CONF=$work/slurm.conf "$SRUN" --help 2>&1) || true
if ! printf '%s\n' "$said" | grep -q -e --wooly; then
    echo "srun cannot load the plugin; it must be built for this very Slurm. $(printf '%s\n' "$said" | grep error | head -n 3)" >&2
    exit 1
fi

if [ "$1" = build ]; then
    (umask 022 && sha256sum <"$plugin" | cut -d ' ' -f 1 >"$2.sha256")
    mv -f "$plugin" "$2"
fi
