/* The one path that every wrapped call takes: record, forward, complete the record, add facts. */
#ifndef H5CLINIC_PROBE_INTERCEPT_H
#define H5CLINIC_PROBE_INTERCEPT_H

#include "probe/call.h"

typedef struct {
    const char *name;
    CallId id;
    _Atomic WordFunction real;
} Wrapper;

Word intercept(Wrapper *wrapper, Word args[CALL_MAX_ARGS], const void *caller);

/* Whether this thread is inside a recorded MPI call, and outside the probe's own code. */
bool intercept_inside_mpi(void);

#endif
