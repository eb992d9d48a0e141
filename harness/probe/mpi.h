/* The MPI side of a recorded call. */
#ifndef H5CLINIC_PROBE_MPI_H
#define H5CLINIC_PROBE_MPI_H

#include "probe/call.h"

/* Whether the program's MPI has an ABI that we know. If not, recording stops. */
bool mpi_is_served(void);

void mpi_before(CallId id, Call *call); /* fills in call->values */
void mpi_read_result(CallId id, Call *call, Word returned);
bool mpi_poll_succeeded(const Call *call);
void mpi_after(CallId id, Call *call); /* records facts */

/* The yield library's, if it is loaded. It is told of the start and the end of MPI_Init. */
EXPORTED __attribute__((weak)) void h5clinic_take_short_turns(bool takes);

#endif
