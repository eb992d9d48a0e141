#include "probe/intercept.h"

#include <errno.h>

#include "probe/buffers_heap.h"
#include "probe/clock.h"
#include "probe/hdf5.h"
#include "probe/hdf5_extents.h"
#include "probe/lifetime.h"
#include "probe/mpi.h"
#include "probe/recorder.h"

typedef struct {
    bool in_probe;     /* our own queries, and signal handlers that interrupt us, pass through */
    bool in_hdf5;      /* HDF5 calls some of its own API, which is not the user's doing */
    unsigned depth;    /* recorded calls that are open */
    CallId innermost;  /* MPI_X may call PMPI_X, which is the same call */
    const void *frame; /* of the innermost open call */
    Word site;         /* of the innermost open call that has one */
} ThreadState;

static PER_THREAD ThreadState this_thread;

bool intercept_inside_mpi(void)
{
    return call_is_mpi(this_thread.innermost) && !this_thread.in_probe;
}

/* The launcher may kill us while we unwind, so the open call's site stands in until then. */
void intercept_note_signal(int number)
{
    bool was_in_probe = this_thread.in_probe;
    this_thread.in_probe = true;
    recorder_header->signal_site = this_thread.site;
    __atomic_store_n(&recorder_header->signal, number, __ATOMIC_RELEASE);
    recorder_header->signal_site = site_of_signal(this_thread.site, !was_in_probe);
    this_thread.in_probe = was_in_probe;
}

/* The exact clock costs as much as all else that we do for a call, so a function that is called
 * often goes over to the one that moves with the scheduler's tick. Sums of its times stay right. */
static clockid_t clock_for(CallId id)
{
    enum { EXACTLY_TIMED = 1000 };
    static uint16_t calls[CALL_LIMIT];
    if (!SELDOM(__atomic_load_n(&calls[id], __ATOMIC_RELAXED) < EXACTLY_TIMED))
        return CLOCK_MONOTONIC_COARSE;
    __atomic_fetch_add(&calls[id], 1, __ATOMIC_RELAXED);
    return CLOCK_MONOTONIC;
}

static bool should_record(CallId id, const void *frame)
{
    if (SELDOM(!recorder_header))
        lifetime_start(id);
    /* A nested call lies deeper in the stack, which grows down, than the call around it. */
    if (SELDOM(this_thread.depth > 0 && frame >= this_thread.frame))
        recorder_stop("the program left an HDF5 or MPI call by longjmp or an exception");
    if (SELDOM(!recorder_is_on() && !recorder_is_full()))
        return false;
    return call_is_hdf5(id) ? !this_thread.in_hdf5 : id != this_thread.innermost && mpi_is_served();
}

static Word site_for(CallId id, Caller caller)
{
    return call_is_hdf5(id) || this_thread.depth == 0 ? site_of_call(caller) : 0;
}

/* Lets the watchdog pass over a rank that is computing without reading its trace. */
static void count_open_mpi_calls(CallId id, int change)
{
    if (call_is_mpi(id) && !(call_table[id].flags & POLLS) && recorder_header)
        __atomic_fetch_add(&recorder_header->open_mpi_calls, (uint32_t)change, __ATOMIC_RELAXED);
}

/* Runs the real function. `*error` carries errno past the probe's own work, in and out. Inlined,
 * since the processor mispredicts each return that follows a system call. */
__attribute__((always_inline)) static inline Word run(CallId id, Call *call, WordFunction real,
                                                      Word site, int *error)
{
    bool is_hdf5 = call_is_hdf5(id);
    ThreadState outside = this_thread;
    count_open_mpi_calls(id, 1);
    this_thread = (ThreadState){.in_hdf5 = outside.in_hdf5 || is_hdf5,
                                .depth = outside.depth + 1,
                                .innermost = id,
                                .frame = call,
                                .site = site ? site : outside.site};
    errno = *error;
    Word returned = call_forward(real, call->args);
    *error = errno;
    this_thread = outside;
    count_open_mpi_calls(id, -1);
    if (is_hdf5)
        hdf5_read_result(id, call, returned);
    else
        mpi_read_result(id, call, returned);
    return returned;
}

static void finish(CallId id, Call *call, Record *record, float seconds)
{
    if (SELDOM(!record || !recorder_header))
        return;
    recorder_complete(record, id, call->result, call->failed, seconds);
    if (call_is_hdf5(id))
        hdf5_after(id, call);
    else
        mpi_after(id, call);
}

/* For polls and for setting things up, which leave a record only if something came of them. */
NOT_INLINED static Word run_then_record(CallId id, Call *call, WordFunction real, Caller caller,
                                        int *error)
{
    Word returned = run(id, call, real, 0, error);
    if (recorder_is_on() && (call->failed || (call_is_mpi(id) && mpi_poll_succeeded(call))))
        finish(id, call, recorder_append(id, this_thread.depth, site_for(id, caller), call->values),
               0);
    return returned;
}

NOT_INLINED static Word run_past_limit(CallId id, Call *call, WordFunction real, Word site,
                                       int *error)
{
    if (this_thread.depth > 0 || !recorder_is_full())
        return run(id, call, real, site, error);
    uint64_t number = recorder_append_recent(id, site);
    Word returned = run(id, call, real, site, error);
    if (recorder_header)
        recorder_complete_recent(number, call->failed);
    return returned;
}

static Word record_then_run(CallId id, Call *call, WordFunction real, Caller caller, int *error)
{
    Word site = site_for(id, caller);
    Record *record = recorder_append(id, this_thread.depth, site, call->values);
    if (SELDOM(!record))
        return run_past_limit(id, call, real, site, error);
    bool is_timed = call_is_hdf5(id) || this_thread.depth == 0;
    clockid_t clock = is_timed ? clock_for(id) : 0;
    int64_t start = is_timed ? nanoseconds_on(clock) : 0;
    Word returned = run(id, call, real, site, error);
    int64_t taken = is_timed ? nanoseconds_on(clock) - start : 0;
    finish(id, call, record, taken ? (float)taken * 1e-9F : 0);
    return returned;
}

Word intercept_in_place(unsigned form, WordFunction real, Word args[CALL_MAX_ARGS], Caller caller)
{
    CallId id = form & ~WITH_LARGE_COUNTS;
    int error = errno;
    Call call; /* not cleared: the scratch space is large, and this is the hot path */
    spaces_expect(call_table[id].effect);
    bool was_in_probe = this_thread.in_probe;
    this_thread.in_probe = true;
    if (SELDOM(was_in_probe || !should_record(id, &call))) {
        this_thread.in_probe = was_in_probe;
        errno = error;
        return call_forward(real, args);
    }

    bool heap_remembered = heap_remembers;
    heap_remembers = false;
    call.id = id;
    call.args = args;
    call.has_large_counts = form & WITH_LARGE_COUNTS;
    call.scratch_used = 0;
    call.borrowed = NULL;
    if (call_is_hdf5(id))
        hdf5_before(id, &call);
    else
        mpi_before(id, &call);
    Word returned = call_table[id].flags & (POLLS | IF_FAILED)
                        ? run_then_record(id, &call, real, caller, &error)
                        : record_then_run(id, &call, real, caller, &error);
    if (SELDOM(call.borrowed))
        call_release(&call);
    heap_remembers = heap_remembered;
    this_thread.in_probe = false;
    errno = error;
    return returned;
}

NOT_INLINED Word intercept(unsigned form, WordFunction real, Word args[CALL_MAX_ARGS],
                           Caller caller)
{
    return intercept_in_place(form, real, args, caller);
}
