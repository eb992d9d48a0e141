/* Proves deadlocks from each rank's pending MPI call. */
#ifndef H5CLINIC_MODEL_DEADLOCK_H
#define H5CLINIC_MODEL_DEADLOCK_H

#include "model/model.h"

/* True if every rank has either exited or is in a wait that needs a call which another rank has not
 * made, and at least one is waiting. Then nobody is left to make that call. */
bool job_is_deadlocked(const Model *model);

/* The operation that keeps the rank waiting, or NULL if it is not, or not provably, stuck. */
const Operation *rank_stuck_on(const Model *model, int rank);

/* Adds to `ranks`, an array of int, the ranks from which a stuck operation needs a call. */
void operation_awaited_ranks(const Operation *stuck, GArray *ranks);

#endif
