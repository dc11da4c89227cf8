#include "native.h"

#include <string.h>

// The compiler's vector types become SSE2 on x86-64 and NEON on arm64.
typedef uint8_t bytes __attribute__((vector_size(16)));
typedef uint8_t half_bytes __attribute__((vector_size(8)));
typedef uint16_t words __attribute__((vector_size(16)));
typedef uint64_t halves __attribute__((vector_size(16)));

// Two neighbouring pixels and two bytes more, with a channel in each word.
static inline words widened(const uint8_t *pixels) {
    halves loaded = {0, 0};
    memcpy(&loaded, pixels, 8);
    return (words)__builtin_shufflevector((bytes)loaded, (bytes){0},
                                          0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

// From a to b by so many 256ths. The products wrap round, but their sum fits.
static inline words between(words a, words b, words share) { return ((a << 8) + (b - a) * share + 128) >> 8; }

static inline int32_t within(int32_t v, int32_t most) { return v < 0 ? 0 : v > most ? most : v; }

void native_sample_row(const uint8_t *pixels, int width, int height, const int32_t *knots, int runs, uint8_t *out) {
    const long stride = 3L * width;
    // Eight bytes are loaded for two pixels, so the last column is left out.
    const int32_t right = ((width - 2) << 16) - 1, bottom = ((height - 1) << 16) - 1;
    for (; runs > 0; runs--, knots += 2) {
        int32_t x = within(knots[0], right), y = within(knots[1], bottom);
        const int32_t dx = (within(knots[2], right) - x) / NATIVE_RUN;
        const int32_t dy = (within(knots[3], bottom) - y) / NATIVE_RUN;
        words across = (words){0} + (uint16_t)x, down = (words){0} + (uint16_t)y; // the fractions alone
#pragma GCC unroll 8
        for (int i = 0; i < NATIVE_RUN; i++) {
            const uint8_t *upper = pixels + (y >> 16) * stride + 3 * (x >> 16);
            const words left = between(widened(upper), widened(upper + stride), down >> 8);
            const words next = __builtin_shufflevector(left, (words){0}, 3, 4, 5, 6, 7, 8, 9, 10);
            const half_bytes mixed = __builtin_convertvector(between(left, next, across >> 8), half_bytes);
            memcpy(out, &mixed, 4); // the next pixel overwrites the fourth byte
            x += dx, y += dy, across += (uint16_t)dx, down += (uint16_t)dy, out += 3;
        }
    }
}
