#!/bin/bash
# Builds the stand-ins for one node image. Usage: build.sh IMAGE TARGET
# TARGET gets client-libraries/, server-image.tar, and gpu-node/ to lay over a GPU node's disk.
set -euo pipefail
image=$1 target=$2
cd "$(dirname "$0")"

tag=woolyai/server:cuda12.9.1-latest
libraries=usr/lib/$(gcc -print-multiarch)

compile() {
    gcc -std=c11 -D_DEFAULT_SOURCE -U_FORTIFY_SOURCE -fno-stack-protector -O1 -s -Wall -Wextra "$@"
}

# Linked against the image's C library, so that they ask for no symbol that only this machine's has.
compile_library() {
    compile -shared -fPIC -nostdlib -Wl,-z,defs -Wl,-Bsymbolic "$@" "$image/$libraries/libc.so.6" -lgcc
}

digest_of() {
    sha256sum <"$1" | cut -d ' ' -f 1
}

pack() {
    tar --sort=name --mtime=@0 --numeric-owner --owner=0 --group=0 --mode=u=rwX,go=rX -c "$@"
}

build_client() {
    local folder=$target/client-libraries version
    mkdir "$folder"
    compile_library -o "$folder/libpreload_dlopen.so" cuda/preload.c
    compile_library -fvisibility=hidden -o "$folder/libwooly.so" cuda/{driver,kernels,wooly}.c settings.c
    for version in 12 12.9.1 13 13.1.1; do
        cp "$folder/libwooly.so" "$folder/libwooly-$version.so"
    done
}

build_gpu_node() {
    cp -r gpu-node "$target"
    mkdir -p "$target/gpu-node/$libraries"
    compile_library -fvisibility=hidden -Wl,-soname,libcuda.so.1 -o "$target/gpu-node/$libraries/libcuda.so.1" \
        cuda/{driver,kernels,bare}.c
}

build_server_layer() {
    local root=$target/layer applet
    mkdir -p "$root"/{bin,etc,usr/local/bin,home/automation/.wooly/shared_mem}
    cp "$image/bin/busybox" "$root/bin"
    for applet in sh awk cat cut id ls sleep touch true wc; do
        ln -s busybox "$root/bin/$applet"
    done
    printf '%s\n' root:x:0:0::/:/bin/sh automation:x:1500:1500::/home/automation:/bin/sh >"$root/etc/passwd"
    printf '%s\n' root:x:0: automation:x:1500: >"$root/etc/group"
    install server/server-entrypoint.bash "$root/usr/local/bin"
    compile -static -o "$root/usr/local/bin/woolyai-server" server/server.c settings.c
    pack -C "$root" -f "$1" .
    rm -r "$root"
}

# The format of `docker save`. As in the vendor's guide, whoever runs the image names the entry point.
build_server_image() {
    local folder=$target/archive layer config
    mkdir "$folder"
    build_server_layer "$folder/layer.tar"
    layer=$(digest_of "$folder/layer.tar")
    mkdir "$folder/$layer"
    mv "$folder/layer.tar" "$folder/$layer"
    cat >"$folder/config" <<END
{"architecture":"$(dpkg --print-architecture)","os":"linux","created":"2026-01-01T00:00:00Z",
"config":{"User":"automation","Env":["PATH=/usr/local/bin:/usr/bin:/bin"],"Cmd":["/bin/sh"]},
"history":[{"created":"2026-01-01T00:00:00Z","comment":"lab stand-in"}],
"rootfs":{"type":"layers","diff_ids":["sha256:$layer"]}}
END
    config=$(digest_of "$folder/config").json
    mv "$folder/config" "$folder/$config"
    echo "[{\"Config\":\"$config\",\"RepoTags\":[\"$tag\"],\"Layers\":[\"$layer/layer.tar\"]}]" >"$folder/manifest.json"
    pack -C "$folder" -f "$target/server-image.tar" "$layer" "$config" manifest.json
    rm -r "$folder"
}

mkdir "$target"
build_client
build_gpu_node
build_server_image
