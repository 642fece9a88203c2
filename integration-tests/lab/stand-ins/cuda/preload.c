/* libpreload_dlopen.so: a program that opens libcuda gets $LIB_WOOLY_PATH/libwooly.so instead. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *dlopen(const char *path, int flags) {
    void *(*real_dlopen)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
    const char *folder = getenv("LIB_WOOLY_PATH");
    if (!path || !folder || strncmp(basename(path), "libcuda.so", strlen("libcuda.so")) != 0) {
        return real_dlopen(path, flags);
    }
    char replacement[PATH_MAX];
    snprintf(replacement, sizeof replacement, "%s/libwooly.so", folder);
    return real_dlopen(replacement, flags);
}
