/* The host's clocks. */
#ifndef H5CLINIC_PROBE_CLOCK_H
#define H5CLINIC_PROBE_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline int64_t nanoseconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

#endif
