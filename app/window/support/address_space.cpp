#include "app/window/support/address_space.hpp"

#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/resource.h>
#endif

namespace spinlab::window {

// The GNU library reserves 64 MB for each thread's own heap. With the threads of Qt3D and Mesa that comes to a gigabyte
// that is never used, and Mesa crashes when nothing is left.
void spare_address_space() {
#ifdef __GLIBC__
    rlimit limit{};
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) mallopt(M_ARENA_MAX, 1);
#endif
}

}  // namespace spinlab::window
