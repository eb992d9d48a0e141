/* The exported functions: one for each HDF5 row of the call table, and two for each MPI row. */
#include "probe/intercept.h"

#define WRAP(function, call)                                                                       \
    EXPORTED Word function(WORD_PARAMETERS);                                                       \
    Word function(WORD_PARAMETERS)                                                                 \
    {                                                                                              \
        static Wrapper wrapper = {.name = #function, .id = (call)};                                \
        Word args[CALL_MAX_ARGS] = {a, b, c, d, e, f, g, h, i, j, k, l, m};                        \
        return intercept(&wrapper, args, __builtin_return_address(0));                             \
    }

#define CALL(number, name, ...) WRAP(name, number)
#include "trace/hdf5_calls.def"
#undef CALL

#define CALL(number, name, ...) WRAP(name, number) WRAP(P##name, number)
#include "trace/mpi_calls.def"
#undef CALL
