/* The part of the CUDA driver API that a vector sum needs, for one thread and one context at a time. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backend.h"
#include "kernels.h"

#define EXPORT __attribute__((visibility("default"))) CUresult
#define REQUIRE(condition, error) \
    if (!(condition)) return error
#define REQUIRE_DEVICE(device)                          \
    REQUIRE(device_count, CUDA_ERROR_NOT_INITIALIZED); \
    REQUIRE(device >= 0 && device < device_count, CUDA_ERROR_INVALID_DEVICE)
#define REQUIRE_CONTEXT()                               \
    REQUIRE(device_count, CUDA_ERROR_NOT_INITIALIZED); \
    REQUIRE(context, CUDA_ERROR_INVALID_CONTEXT);      \
    REQUIRE(context->fault == CUDA_SUCCESS, context->fault)

#define DEVICE_MEMORY ((size_t)81559 << 20)
#define MAXIMUM_BLOCK 1024
#define WRONG_SUMS_SWITCH "/etc/lab/wrong-sums"

enum kind { MEMORY, MODULE, FUNCTION };

/* Everything a context hands out is the address of a resource's data, so that a stale one can be refused. */
struct resource {
    struct resource *next;
    enum kind kind;
    size_t size;
    char data[];
};

static struct context {
    struct context *previous;
    struct resource *resources;
    int device;
    CUresult fault; /* A kernel's fault shows at the next call, and stays. */
} *context;

static int device_count;

static void *acquire(enum kind kind, size_t size, const void *content) {
    struct resource *resource = calloc(1, sizeof *resource + size);
    if (!resource) return NULL;
    *resource = (struct resource){context->resources, kind, size};
    context->resources = resource;
    return content ? memcpy(resource->data, content, size) : resource->data;
}

static int holds(enum kind kind, const void *start, size_t size) {
    for (struct resource *resource = context->resources; resource; resource = resource->next) {
        uintptr_t offset = (uintptr_t)start - (uintptr_t)resource->data;
        if (resource->kind == kind && offset <= resource->size && size <= resource->size - offset) return 1;
    }
    return 0;
}

static int release(enum kind kind, const void *data) {
    for (struct resource **link = &context->resources; *link; link = &(*link)->next) {
        struct resource *resource = *link;
        if (resource->kind == kind && resource->data == data) {
            *link = resource->next;
            free(resource);
            return 1;
        }
    }
    return 0;
}

EXPORT cuGetErrorName(CUresult result, const char **name) {
    REQUIRE(name, CUDA_ERROR_INVALID_VALUE);
    *name = NULL;
#define NAME_IF_EQUAL(constant, code) \
    if (result == constant) *name = #constant;
    RESULTS(NAME_IF_EQUAL)
    return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

EXPORT cuInit(unsigned flags) {
    REQUIRE(flags == 0, CUDA_ERROR_INVALID_VALUE);
    return device_count ? CUDA_SUCCESS : backend_open(&device_count);
}

EXPORT cuDriverGetVersion(int *version) {
    REQUIRE(version, CUDA_ERROR_INVALID_VALUE);
    *version = 13000;
    return CUDA_SUCCESS;
}

EXPORT cuDeviceGetCount(int *count) {
    REQUIRE(device_count, CUDA_ERROR_NOT_INITIALIZED);
    REQUIRE(count, CUDA_ERROR_INVALID_VALUE);
    *count = device_count;
    return CUDA_SUCCESS;
}

EXPORT cuDeviceGet(int *device, int ordinal) {
    REQUIRE_DEVICE(ordinal);
    REQUIRE(device, CUDA_ERROR_INVALID_VALUE);
    *device = ordinal;
    return CUDA_SUCCESS;
}

EXPORT cuDeviceGetName(char *name, int size, int device) {
    REQUIRE_DEVICE(device);
    REQUIRE(name && size > 0, CUDA_ERROR_INVALID_VALUE);
    snprintf(name, size, "%s", backend_device_name);
    return CUDA_SUCCESS;
}

EXPORT cuDeviceGetAttribute(int *value, int attribute, int device) {
    enum { MAX_THREADS_PER_BLOCK = 1, COMPUTE_CAPABILITY_MAJOR = 75, COMPUTE_CAPABILITY_MINOR = 76 };
    REQUIRE_DEVICE(device);
    REQUIRE(value, CUDA_ERROR_INVALID_VALUE);
    switch (attribute) {
        case MAX_THREADS_PER_BLOCK: *value = MAXIMUM_BLOCK; break;
        case COMPUTE_CAPABILITY_MAJOR: *value = 9; break;
        case COMPUTE_CAPABILITY_MINOR: *value = 0; break;
        default: return CUDA_ERROR_INVALID_VALUE;
    }
    return CUDA_SUCCESS;
}

EXPORT cuDeviceTotalMem_v2(size_t *bytes, int device) {
    REQUIRE_DEVICE(device);
    REQUIRE(bytes, CUDA_ERROR_INVALID_VALUE);
    *bytes = DEVICE_MEMORY;
    return CUDA_SUCCESS;
}

EXPORT cuCtxCreate_v2(struct context **created, unsigned flags, int device) {
    (void)flags;
    REQUIRE_DEVICE(device);
    REQUIRE(created, CUDA_ERROR_INVALID_VALUE);
    REQUIRE(*created = malloc(sizeof **created), CUDA_ERROR_OUT_OF_MEMORY);
    **created = (struct context){.previous = context, .device = device};
    context = *created;
    return CUDA_SUCCESS;
}

EXPORT cuCtxDestroy_v2(struct context *doomed) {
    REQUIRE(device_count, CUDA_ERROR_NOT_INITIALIZED);
    REQUIRE(doomed && doomed == context, CUDA_ERROR_INVALID_CONTEXT);
    while (context->resources) release(context->resources->kind, context->resources->data);
    context = doomed->previous;
    free(doomed);
    return CUDA_SUCCESS;
}

EXPORT cuCtxSynchronize(void) {
    REQUIRE_CONTEXT();
    return CUDA_SUCCESS;
}

EXPORT cuModuleLoadData(void **module, const char *ptx) {
    REQUIRE_CONTEXT();
    REQUIRE(module && ptx, CUDA_ERROR_INVALID_VALUE);
    REQUIRE(strstr(ptx, ".version") && strstr(ptx, ".target"), CUDA_ERROR_INVALID_PTX);
    REQUIRE(*module = acquire(MODULE, strlen(ptx) + 1, ptx), CUDA_ERROR_OUT_OF_MEMORY);
    return CUDA_SUCCESS;
}

EXPORT cuModuleGetFunction(void **function, const char *module, const char *name) {
    REQUIRE_CONTEXT();
    REQUIRE(function && name, CUDA_ERROR_INVALID_VALUE);
    REQUIRE(holds(MODULE, module, 1), CUDA_ERROR_INVALID_HANDLE);
    const struct kernel *kernel = find_kernel(module, name);
    REQUIRE(kernel, CUDA_ERROR_NOT_FOUND);
    REQUIRE(*function = acquire(FUNCTION, sizeof *kernel, kernel), CUDA_ERROR_OUT_OF_MEMORY);
    return CUDA_SUCCESS;
}

EXPORT cuModuleUnload(void *module) {
    REQUIRE_CONTEXT();
    return release(MODULE, module) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

EXPORT cuMemAlloc_v2(void **memory, size_t size) {
    REQUIRE_CONTEXT();
    REQUIRE(memory && size > 0, CUDA_ERROR_INVALID_VALUE);
    REQUIRE(size <= DEVICE_MEMORY && (*memory = acquire(MEMORY, size, NULL)), CUDA_ERROR_OUT_OF_MEMORY);
    return CUDA_SUCCESS;
}

EXPORT cuMemFree_v2(void *memory) {
    REQUIRE_CONTEXT();
    return release(MEMORY, memory) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

EXPORT cuMemcpyHtoD_v2(void *device_memory, const void *host_memory, size_t size) {
    REQUIRE_CONTEXT();
    REQUIRE(host_memory && holds(MEMORY, device_memory, size), CUDA_ERROR_INVALID_VALUE);
    memcpy(device_memory, host_memory, size);
    return CUDA_SUCCESS;
}

EXPORT cuMemcpyDtoH_v2(void *host_memory, const void *device_memory, size_t size) {
    REQUIRE_CONTEXT();
    REQUIRE(host_memory && holds(MEMORY, device_memory, size), CUDA_ERROR_INVALID_VALUE);
    memcpy(host_memory, device_memory, size);
    return CUDA_SUCCESS;
}

static CUresult compute(const struct kernel *kernel, size_t threads, void **parameters) {
    char *left = *(char **)parameters[0], *right = *(char **)parameters[1], *sum = *(char **)parameters[2];
    size_t elements = *(uint32_t *)parameters[3];
    size_t size = (threads < elements ? threads : elements) * kernel->element_size;
    REQUIRE(holds(MEMORY, left, size) && holds(MEMORY, right, size) && holds(MEMORY, sum, size),
            CUDA_ERROR_ILLEGAL_ADDRESS);
    for (size_t offset = 0; offset < size; offset += kernel->element_size) {
        kernel->add(left + offset, right + offset, sum + offset);
    }
    /* One flipped exponent bit in the last element: only a check of every element finds it. */
    if (size > 0 && access(WRONG_SUMS_SWITCH, F_OK) == 0) sum[size - 1] ^= 0x20;
    return CUDA_SUCCESS;
}

EXPORT cuLaunchKernel(const struct kernel *function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                      unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes, void *stream,
                      void **parameters, void **extra) {
    (void)shared_bytes;
    REQUIRE_CONTEXT();
    REQUIRE(holds(FUNCTION, function, sizeof *function) && !stream, CUDA_ERROR_INVALID_HANDLE);
    uint64_t block = (uint64_t)block_x * block_y * block_z;
    REQUIRE(grid_x && grid_y && grid_z && block && block <= MAXIMUM_BLOCK, CUDA_ERROR_INVALID_VALUE);
    REQUIRE(parameters && !extra, CUDA_ERROR_INVALID_VALUE);
    CUresult consent = backend_launch(context->device);
    REQUIRE(consent == CUDA_SUCCESS, consent);
    context->fault = compute(function, (size_t)grid_x * block_x, parameters);
    return CUDA_SUCCESS;
}
