/* Vector sums on the CPU, rounded to the nearest even value as a GPU does. */
#include "kernels.h"

#include <stdint.h>
#include <string.h>

typedef union {
    float value;
    uint32_t bits;
} single;

static uint32_t shift_rounding(uint32_t bits, int places) {
    return (bits + (1u << (places - 1)) - 1 + (bits >> places & 1)) >> places;
}

/* The factor 2^112 is the difference between the two formats' exponent biases. */
static float from_half(uint16_t half) {
    single number = {.bits = (uint32_t)(half & 0x8000) << 16 | (uint32_t)(half & 0x7fff) << 13};
    if ((half & 0x7c00) == 0x7c00) number.bits |= 0x7f800000;
    return number.value * 0x1p112f;
}

static uint16_t to_half(float value) {
    if (value != value) return 0x7fff;
    single number = {.value = value * 0x1p-112f};
    uint32_t magnitude = shift_rounding(number.bits & 0x7fffffff, 13);
    return (number.bits >> 16 & 0x8000) | (magnitude > 0x7c00 ? 0x7c00 : magnitude);
}

static void add_f32(const void *left, const void *right, void *sum) {
    *(float *)sum = *(const float *)left + *(const float *)right;
}

static void add_f16(const void *left, const void *right, void *sum) {
    *(uint16_t *)sum = to_half(from_half(*(const uint16_t *)left) + from_half(*(const uint16_t *)right));
}

static void add_bf16(const void *left, const void *right, void *sum) {
    single total = {.bits = (uint32_t)*(const uint16_t *)left << 16};
    total.value += (single){.bits = (uint32_t)*(const uint16_t *)right << 16}.value;
    *(uint16_t *)sum = total.value != total.value ? 0x7fff : shift_rounding(total.bits, 16);
}

static const struct kernel kernels[] = {{"add_f32", 4, add_f32}, {"add_f16", 2, add_f16}, {"add_bf16", 2, add_bf16}};

const struct kernel *find_kernel(const char *ptx, const char *name) {
    for (const char *entry = ptx; (entry = strstr(entry, ".entry"));) {
        entry += strlen(".entry");
        entry += strspn(entry, " \t\r\n");
        size_t length = strcspn(entry, " \t\r\n(");
        if (length != strlen(name) || strncmp(entry, name, length) != 0) continue;
        for (size_t index = 0; index < sizeof kernels / sizeof *kernels; index++) {
            if (strcmp(kernels[index].name, name) == 0) return &kernels[index];
        }
    }
    return NULL;
}
