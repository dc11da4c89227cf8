#include "native.h"

#include <dlfcn.h>
#include <opencv2/core/utility.hpp>

#ifdef __GLIBC__
#include <malloc.h>

// Before main, because the limit is fixed once a second thread has allocated.
__attribute__((constructor)) static void one_heap() { mallopt(M_ARENA_MAX, 1); }
#endif

void native_frugal(void) { cv::setNumThreads(0); }

void native_serial(void) {
    // Looked up, because Tesseract may have been built without OpenMP.
    static const auto limit = reinterpret_cast<void (*)(int)>(dlsym(RTLD_DEFAULT, "omp_set_max_active_levels"));
    if (limit) {
        limit(0);
    }
}
