#include "probe/intercept.h"

#include <errno.h>
#include <time.h>

#include "probe/hdf5.h"
#include "probe/lifetime.h"
#include "probe/mpi.h"
#include "probe/recorder.h"
#include "probe/sites.h"
#include "probe/symbols.h"

typedef struct {
    bool in_probe;     /* our own queries, and signal handlers that interrupt us, pass through */
    bool in_hdf5;      /* HDF5 calls some of its own API, which is not the user's doing */
    unsigned depth;    /* recorded calls that are open */
    CallId innermost;  /* MPI_X may call PMPI_X, which is the same call */
    const void *frame; /* of the innermost open call */
} ThreadState;

static PER_THREAD ThreadState thread;

bool intercept_inside_mpi(void)
{
    return call_is_mpi(thread.innermost) && !thread.in_probe;
}

static Word forward(WordFunction real, const Word *a)
{
    return real(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12]);
}

static int64_t nanoseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static bool should_record(CallId id, const void *frame)
{
    if (!recorder_header)
        lifetime_start_once();
    /* A nested call lies deeper in the stack, which grows down, than the call around it. */
    if (thread.depth > 0 && frame >= thread.frame)
        recorder_stop("the program left an HDF5 or MPI call by longjmp or an exception");
    if (!recorder_is_on())
        return false;
    return call_is_hdf5(id) ? !thread.in_hdf5 : id != thread.innermost && mpi_is_served();
}

static Record *append(const Call *call, const void *caller)
{
    bool needs_site = call_is_hdf5(call->id) || thread.depth == 0;
    uint64_t site = needs_site ? site_of_call(caller) : 0;
    return recorder_append(call->id, thread.depth, site, call->values);
}

/* Runs the real function. `*error` carries errno past the probe's own work, in and out. */
static Word run(const Call *call, WordFunction real, int *error)
{
    ThreadState outside = thread;
    thread = (ThreadState){.in_hdf5 = outside.in_hdf5 || call_is_hdf5(call->id),
                           .depth = outside.depth + 1,
                           .innermost = call->id,
                           .frame = __builtin_frame_address(0)};
    errno = *error;
    Word returned = forward(real, call->args);
    *error = errno;
    thread = outside;
    return returned;
}

/* Lets the watchdog pass over a rank that is computing without reading its trace. */
static void count_open_mpi_calls(const Call *call, int change)
{
    if (call_is_mpi(call->id) && !(call->info->flags & POLLS) && recorder_header)
        __atomic_fetch_add(&recorder_header->open_mpi_calls, (uint32_t)change, __ATOMIC_RELAXED);
}

static Word run_recorded(Call *call, WordFunction real, const void *caller, int *error)
{
    bool is_hdf5 = call_is_hdf5(call->id);
    bool is_rarely_recorded = call->info->flags & (POLLS | IF_FAILED);
    (is_hdf5 ? hdf5_before : mpi_before)(call);
    Record *record = is_rarely_recorded ? NULL : append(call, caller);

    int64_t start = is_rarely_recorded ? 0 : nanoseconds_now();
    count_open_mpi_calls(call, 1);
    Word returned = run(call, real, error);
    count_open_mpi_calls(call, -1);
    float seconds = is_rarely_recorded ? 0 : (float)(nanoseconds_now() - start) * 1e-9F;

    (is_hdf5 ? hdf5_read_result : mpi_read_result)(call, returned);
    if (is_rarely_recorded && (call->failed || (!is_hdf5 && mpi_poll_succeeded(call))))
        record = append(call, caller);
    if (record && recorder_header) {
        recorder_complete(record, call->result, call->failed, seconds);
        (is_hdf5 ? hdf5_after : mpi_after)(call);
    }
    return returned;
}

Word intercept(Wrapper *wrapper, Word args[CALL_MAX_ARGS], const void *caller)
{
    int error = errno;
    if (!wrapper->real)
        wrapper->real = (WordFunction)symbol_wrapped(wrapper->name);

    bool was_in_probe = thread.in_probe;
    thread.in_probe = true;
    if (was_in_probe || !should_record(wrapper->id, __builtin_frame_address(0))) {
        thread.in_probe = was_in_probe;
        errno = error;
        return forward(wrapper->real, args);
    }

    Call call; /* not cleared: the scratch space is large, and this is the hot path */
    call.id = wrapper->id;
    call.info = &call_table[wrapper->id];
    call.args = args;
    call.scratch_used = 0;
    call.borrowed = NULL;
    Word returned = run_recorded(&call, wrapper->real, caller, &error);
    call_release(&call);
    thread.in_probe = false;
    errno = error;
    return returned;
}
