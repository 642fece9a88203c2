"""Adds one pair of numbers in each format through libcuda, and prints the devices and the sums."""

import ctypes
import struct
import sys
from ctypes import byref, c_size_t, c_void_p

cuda = ctypes.CDLL("libcuda.so.1")


def call(function, *arguments):
    result = getattr(cuda, function)(*arguments)
    if result != 0:
        error = ctypes.c_char_p()
        cuda.cuGetErrorName(result, byref(error))
        sys.exit(f"{function}: {error.value.decode()}")


def handle(function, *arguments):
    created = c_void_p()
    call(function, byref(created), *arguments)
    return created


def add(kernel, code, dropped):
    """bfloat16 is float32 with its two low bytes dropped."""
    module = handle("cuModuleLoadData", f".version 7.8\n.target sm_90\n.visible .entry {kernel}()".encode())
    size = c_size_t(struct.calcsize(code) - dropped)
    vectors = [handle("cuMemAlloc_v2", size) for _ in range(3)]
    for vector, value in zip(vectors, (1.5, 2.25)):
        call("cuMemcpyHtoD_v2", vector, struct.pack(code, value)[dropped:], size)
    values = [*vectors, ctypes.c_uint32(1)]
    parameters = (c_void_p * 4)(*map(ctypes.addressof, values))
    function = handle("cuModuleGetFunction", module, kernel.encode())
    call("cuLaunchKernel", function, 1, 1, 1, 32, 1, 1, 0, None, parameters, None)
    call("cuCtxSynchronize")
    total = ctypes.create_string_buffer(size.value)
    call("cuMemcpyDtoH_v2", total, vectors[2], size)
    for vector in vectors:
        call("cuMemFree_v2", vector)
    call("cuModuleUnload", module)
    return struct.unpack(code, bytes(dropped) + total.raw)[0]


count, name = ctypes.c_int(), ctypes.create_string_buffer(100)
call("cuInit", 0)
call("cuDeviceGetCount", byref(count))
call("cuDeviceGetName", name, len(name), 0)
context = handle("cuCtxCreate_v2", 0, 0)
sums = add("add_f32", "<f", 0), add("add_f16", "<e", 0), add("add_bf16", "<f", 2)
call("cuCtxDestroy_v2", context)
print(f"{count.value} x {name.value.decode()}: 1.5 + 2.25 =", *sums)
