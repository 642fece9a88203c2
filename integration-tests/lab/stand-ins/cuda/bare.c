/* The node's own libcuda: needs a working driver, and no server. */
#include <stdio.h>

#include "backend.h"

const char backend_device_name[] = "Lab stand-in";

CUresult backend_open(int *device_count) {
    FILE *cards = popen("/usr/bin/nvidia-smi -L", "r");
    if (!cards) return CUDA_ERROR_NO_DEVICE;
    int count = 0;
    for (char line[256]; fgets(line, sizeof line, cards);) count++;
    if (pclose(cards) != 0) return CUDA_ERROR_NO_DEVICE;
    *device_count = count;
    return CUDA_SUCCESS;
}

CUresult backend_launch(int device) {
    (void)device;
    return CUDA_SUCCESS;
}
