/* The one path that every wrapped call takes: record, forward, complete the record, add facts. */
#ifndef H5CLINIC_PROBE_INTERCEPT_H
#define H5CLINIC_PROBE_INTERCEPT_H

#include "probe/call.h"
#include "probe/sites.h"

#define WITH_LARGE_COUNTS (1U << 16)

/* `form` is a CallId, with that bit for MPI's _c functions. `real` is what the program called. */
Word intercept(unsigned form, WordFunction real, Word args[CALL_MAX_ARGS], Caller caller);

/* The same, for a wrapper to inline. */
__typeof__(intercept) intercept_in_place;

/* Whether this thread is inside a recorded MPI call, and outside the probe's own code. */
bool intercept_inside_mpi(void);

/* Records a fatal signal, and where it interrupted this thread. For use in its handler. */
void intercept_note_signal(int number);

#endif
