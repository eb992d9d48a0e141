/* The MPI half of the model.
 *
 * Every call that blocks or orders ranks is reduced to operations: a send, a receive, or one rank's
 * part in a collective, which we call a meeting. A rank's steps post operations and complete them;
 * a blocking call does both.
 */
#ifndef H5CLINIC_MODEL_MPI_H
#define H5CLINIC_MODEL_MPI_H

#include "trace/reader.h"

/* Interned, so equal groups are one pointer. */
typedef struct {
    int size;
    int *world_ranks;
} Group;

/* A communicator, or an MPI_File. */
typedef struct {
    const Group *group;
    GPtrArray *meetings;
} Comm;

typedef enum { OPERATION_SEND, OPERATION_RECEIVE, OPERATION_MEET } OperationKind;

typedef unsigned Clock; /* an array with an entry for each rank; see order.c */

typedef struct Operation {
    OperationKind kind;
    int rank;
    int peer; /* a world rank, or TRACE_ANY: the other end of a message, or a meeting's root */
    int tag;
    const Record *record;
    const Comm *comm;
    int64_t bytes; /* of a meeting whose ranks must agree on them; otherwise -1 */
    struct Meeting *meeting;
    struct Operation *partner; /* the matching send or receive */
    unsigned posted;           /* the step that posted it */
    int member;                /* our rank in `comm` */
    Clock *clock;
} Operation;

/* The nth collective call on a communicator. */
typedef struct Meeting {
    Operation **entries; /* for each member; NULL where it has not come */
    const Operation *first;
    int entered;
    bool is_mismatched; /* the members came with different calls, roots or sizes */

    /* Used by the replay. */
    int arrived, departed;
    Clock *joined, *joined_from;
} Meeting;

typedef struct {
    Operation *operation;
    bool completes;
    bool is_observed; /* an HDF5 call starts or ends right after this step */
} Step;

/* The innermost MPI call that a rank has not returned from. */
typedef struct {
    const Record *record; /* NULL if the rank is not in one */
    GPtrArray *operations;
    bool has_unknown; /* it also waits for something that the model does not follow */
} Wait;

static inline unsigned operation_flags(const Operation *operation)
{
    return call_table[operation->record->call].flags;
}

static inline bool operations_agree(const Operation *a, const Operation *b)
{
    return a->record->call == b->record->call && a->peer == b->peer && a->bytes == b->bytes;
}

/* Whether a meeting carries data, and so order, between its ranks. */
static inline bool operation_has_flow(const Operation *operation, CallFlag flow)
{
    return operation_flags(operation) & flow && operation->bytes != 0;
}

#endif
