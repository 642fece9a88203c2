/* What differs between the bare driver (bare.c) and WoolyAI's client (wooly.c). The API of both is in driver.c. */
#pragma once

#define RESULTS(X)                          \
    X(CUDA_SUCCESS, 0)                      \
    X(CUDA_ERROR_INVALID_VALUE, 1)          \
    X(CUDA_ERROR_OUT_OF_MEMORY, 2)          \
    X(CUDA_ERROR_NOT_INITIALIZED, 3)        \
    X(CUDA_ERROR_DEVICE_UNAVAILABLE, 46)    \
    X(CUDA_ERROR_NO_DEVICE, 100)            \
    X(CUDA_ERROR_INVALID_DEVICE, 101)       \
    X(CUDA_ERROR_INVALID_CONTEXT, 201)      \
    X(CUDA_ERROR_INVALID_PTX, 218)          \
    X(CUDA_ERROR_INVALID_HANDLE, 400)       \
    X(CUDA_ERROR_NOT_FOUND, 500)            \
    X(CUDA_ERROR_ILLEGAL_ADDRESS, 700)

#define AS_CONSTANT(name, code) name = code,
typedef enum { RESULTS(AS_CONSTANT) } CUresult;

extern const char backend_device_name[];

CUresult backend_open(int *device_count);

CUresult backend_launch(int device);
