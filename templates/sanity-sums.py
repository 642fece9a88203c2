"""Adds two vectors on every GPU that the job sees, and checks that each was reached through WoolyAI.

Uses PyTorch where this Python has a CUDA build of it, and otherwise the CUDA driver API. Runs on Python 3.6 and newer.
"""

import contextlib
import ctypes
import faulthandler
import struct
import sys

LENGTH = 1000
THREADS = 256

# Whole numbers up to 256 are exact in all three formats, so any difference is a fault.
LEFT = [i % 101 for i in range(LENGTH)]
RIGHT = [(7 * i + 1) % 97 for i in range(LENGTH)]
SUMS = [float(a + b) for a, b in zip(LEFT, RIGHT)]

KERNEL = """
.visible .entry add_%(name)s(.param .u64 left, .param .u64 right, .param .u64 sum, .param .u32 length)
{
    .reg .pred past_end;
    .reg .b32 index, block, width, limit, wide_a, wide_b;
    .reg .b64 offset, address;
    .reg .b%(bits)d a, b, one;

    mov.u32 index, %%tid.x;
    mov.u32 block, %%ctaid.x;
    mov.u32 width, %%ntid.x;
    mad.lo.u32 index, block, width, index;
    ld.param.u32 limit, [length];
    setp.ge.u32 past_end, index, limit;
    @past_end ret;

    mul.wide.u32 offset, index, %(bytes)d;
    ld.param.u64 address, [left];
    add.u64 address, address, offset;
    ld.b%(bits)d a, [address];
    ld.param.u64 address, [right];
    add.u64 address, address, offset;
    ld.b%(bits)d b, [address];
    %(add)s
    ld.param.u64 address, [sum];
    add.u64 address, address, offset;
    st.b%(bits)d [address], a;
    ret;
}
"""


class Failure(Exception):
    """The check did not pass; the message says why."""


def advice(system_not_ready):
    if system_not_ready:
        return "On a machine with NVSwitch, check that nvidia-fabricmanager is running."
    return "Check that the WoolyAI server is running on this node."


def summary(error):
    """PyTorch follows the cause with lines of general hints."""
    lines = [line.strip() for line in str(error).splitlines() if line.strip()]
    return ": ".join([type(error).__name__] + lines[:1]).rstrip(".")


def ptx(native_bfloat16):
    """The three kernels. Before compute capability 8.0 a bfloat16 is added as the upper half of a float32."""
    if native_bfloat16:
        header = ".version 7.0\n.target sm_80\n"
        bfloat16 = "mov.b16 one, 0x3F80; fma.rn.bf16 a, a, one, b;"
    else:
        header = ".version 6.0\n.target sm_53\n"
        bfloat16 = (
            "mov.b16 one, 0; mov.b32 wide_a, {one, a}; mov.b32 wide_b, {one, b};"
            " add.f32 wide_a, wide_a, wide_b; mov.b32 {one, a}, wide_a;"
        )
    kernels = [("f32", 4, "add.f32 a, a, b;"), ("f16", 2, "add.f16 a, a, b;"), ("bf16", 2, bfloat16)]
    bodies = [KERNEL % {"name": name, "bytes": size, "bits": 8 * size, "add": add} for name, size, add in kernels]
    return header + ".address_size 64\n" + "".join(bodies)


def encode(kind, numbers):
    if kind == "bfloat16":
        return b"".join(struct.pack("<f", number)[2:] for number in numbers)
    return struct.pack("<%d%s" % (LENGTH, "f" if kind == "float32" else "e"), *numbers)


def decode(kind, data):
    if kind == "bfloat16":
        return [struct.unpack("<f", b"\0\0" + data[i : i + 2])[0] for i in range(0, len(data), 2)]
    return list(struct.unpack("<%d%s" % (LENGTH, "f" if kind == "float32" else "e"), data))


class Driver:
    """The CUDA driver API, which needs nothing but libcuda."""

    label = "the CUDA driver API"
    ENTRIES = {"float32": b"add_f32", "float16": b"add_f16", "bfloat16": b"add_bf16"}
    COMPUTE_CAPABILITY_MAJOR = 75
    SYSTEM_NOT_READY = 802

    def __init__(self):
        try:
            self.cuda = ctypes.CDLL("libcuda.so.1")
        except OSError as error:
            raise Failure("libcuda could not be loaded: %s. Check the NVIDIA driver and WoolyAI's libraries." % error)
        self.call("cuInit", 0)

    def call(self, function, *arguments):
        if not hasattr(self.cuda, function):
            raise Failure("the job's libcuda lacks %s. Set wooly_sanity_python to a Python that has PyTorch." % function)
        code = getattr(self.cuda, function)(*arguments)
        if code != 0:
            raise Failure("%s failed with %s. %s" % (function, self.name_of(code), advice(code == self.SYSTEM_NOT_READY)))

    def name_of(self, code):
        name = ctypes.c_char_p()
        if hasattr(self.cuda, "cuGetErrorName"):
            self.cuda.cuGetErrorName(code, ctypes.byref(name))
        return name.value.decode(errors="replace") if name.value else "error %d" % code

    def get(self, kind, function, *arguments):
        value = kind()
        self.call(function, ctypes.byref(value), *arguments)
        return value

    def names(self):
        found = []
        for index in range(self.get(ctypes.c_int, "cuDeviceGetCount").value):
            name = ctypes.create_string_buffer(256)
            self.call("cuDeviceGetName", name, len(name), self.get(ctypes.c_int, "cuDeviceGet", index))
            found.append(name.value.decode(errors="replace"))
        return found

    def add(self, index, kinds):
        device = self.get(ctypes.c_int, "cuDeviceGet", index)
        major = self.get(ctypes.c_int, "cuDeviceGetAttribute", self.COMPUTE_CAPABILITY_MAJOR, device).value
        context = self.get(ctypes.c_void_p, "cuCtxCreate_v2", 0, device)
        module = self.get(ctypes.c_void_p, "cuModuleLoadData", ptx(major >= 8).encode())
        sums = [self.launch(module, kind) for kind in kinds]
        self.call("cuModuleUnload", module)
        self.call("cuCtxDestroy_v2", context)
        return sums

    def launch(self, module, kind):
        inputs = [encode(kind, LEFT), encode(kind, RIGHT), encode(kind, [-1] * LENGTH)]
        size = ctypes.c_size_t(len(inputs[0]))
        vectors = [self.get(ctypes.c_uint64, "cuMemAlloc_v2", size) for _ in inputs]
        for vector, data in zip(vectors, inputs):
            self.call("cuMemcpyHtoD_v2", vector, data, size)
        arguments = vectors + [ctypes.c_uint32(LENGTH)]
        pointers = (ctypes.c_void_p * len(arguments))(*[ctypes.addressof(each) for each in arguments])
        function = self.get(ctypes.c_void_p, "cuModuleGetFunction", module, self.ENTRIES[kind])
        self.call("cuLaunchKernel", function, -(-LENGTH // THREADS), 1, 1, THREADS, 1, 1, 0, None, pointers, None)
        self.call("cuCtxSynchronize")
        result = ctypes.create_string_buffer(size.value)
        self.call("cuMemcpyDtoH_v2", result, vectors[2], size)
        for vector in vectors:
            self.call("cuMemFree_v2", vector)
        return decode(kind, result.raw)


class Torch:
    """PyTorch, which reaches the GPU as users' jobs will."""

    def __init__(self, torch):
        self.torch = torch
        self.label = "PyTorch " + torch.__version__

    @contextlib.contextmanager
    def attempting(self, action):
        try:
            yield
        except Exception as error:
            raise Failure("%s could not %s: %s. %s" % (self.label, action, summary(error), advice("Error 802" in str(error))))

    def names(self):
        with self.attempting("list the GPUs"):
            self.torch.cuda.init()
            return [self.torch.cuda.get_device_name(index) for index in range(self.torch.cuda.device_count())]

    def add(self, index, kinds):
        def vector(numbers, kind):
            return self.torch.tensor(numbers, dtype=getattr(self.torch, kind), device="cuda:%d" % index)

        with self.attempting("add on GPU %d" % index):
            return [(vector(LEFT, kind) + vector(RIGHT, kind)).float().tolist() for kind in kinds]


def backend():
    try:
        import torch
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "torch":
            return Driver()
        # Not a reason to fall back: the preload library may be what breaks it, and users' jobs would break too.
        raise Failure(
            "%s has PyTorch, but cannot import it: %s. Mend it, or set wooly_sanity_python to another Python."
            % (sys.executable, summary(error))
        )
    # A build for the CPU alone proves nothing about the GPU.
    return Torch(torch) if getattr(getattr(torch, "version", None), "cuda", None) else Driver()


def check(suffix):
    gpus = backend()
    print("through " + gpus.label, flush=True)
    names = gpus.names()
    if not names:
        raise Failure("the job sees no GPU")
    kinds = ["float32", "float16", "bfloat16"]
    for index, name in enumerate(names):
        if not name.rstrip().endswith(suffix):
            raise Failure(
                'GPU %d is "%s", without %s: the job reached it past WoolyAI. The preload library is broken.'
                % (index, name, suffix)
            )
        for kind, sums in zip(kinds, gpus.add(index, kinds)):
            for position, (got, expected) in enumerate(zip(sums, SUMS)):
                if got != expected:
                    raise Failure(
                        "on GPU %d, element %d of the %s sum is %g and should be %g"
                        % (index, position, kind, got, expected)
                    )
    shown = ", ".join("%d x %s" % (names.count(name), name) for name in sorted(set(names)))
    print("sanity passed: %s sums through %s on %s" % (", ".join(kinds), gpus.label, shown))


if __name__ == "__main__":
    # A crash inside a CUDA library would otherwise leave no word in the job's output.
    faulthandler.enable()
    try:
        check(sys.argv[1])
    except Failure as failure:
        sys.exit(str(failure))
