/* The local MPI queries that the probe makes, found in the MPI that the program loaded. */
#ifndef H5CLINIC_PROBE_MPI_API_H
#define H5CLINIC_PROBE_MPI_API_H

#include <mpi.h>
#include <stdbool.h>

#include "probe/call.h"

#ifndef MPICH
#error "h5clinic needs MPICH or an MPI with its ABI; set MPICC to that MPI's compiler"
#endif

#define MPI_QUERIES(X)                                                                             \
    X(Comm_rank)                                                                                   \
    X(Comm_size)                                                                                   \
    X(Comm_group)                                                                                  \
    X(Comm_test_inter)                                                                             \
    X(Group_translate_ranks)                                                                       \
    X(Group_free)                                                                                  \
    X(Type_size_x) X(Query_thread) X(Comm_create_keyval) X(Comm_set_attr) X(Comm_free_keyval)

typedef struct {
#define DECLARE(name) __typeof__(PMPI_##name) *(name);
    MPI_QUERIES(DECLARE)
#undef DECLARE
    _Atomic bool is_running; /* between MPI_Init and MPI_Finalize */
    unsigned threads_before_init;
} MpiApi;

extern MpiApi mpi;

/* Handles are ints in MPICH's ABI, and the trace holds them as words. */
static inline Word handle_word(int handle)
{
    return (unsigned)handle;
}

unsigned count_own_threads(void);

#endif
