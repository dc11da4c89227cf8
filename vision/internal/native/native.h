#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

void native_frugal(void);
void native_serial(void);

enum { NATIVE_RUN = 8 };
void native_sample_row(const uint8_t *pixels, int width, int height, const int32_t *knots, int runs, uint8_t *out);

#ifdef __cplusplus
}
#endif
