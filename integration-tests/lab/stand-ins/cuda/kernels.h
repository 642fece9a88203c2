#pragma once
#include <stddef.h>

/* A kernel with the parameters (u64 a, u64 b, u64 out, u32 n), as what one thread does to its element. */
struct kernel {
    const char *name;
    size_t element_size;
    void (*add)(const void *left, const void *right, void *sum);
};

/* Null unless the PTX has an entry of that name and the stand-in can compute it. */
const struct kernel *find_kernel(const char *ptx, const char *name);
