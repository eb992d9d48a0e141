/* Stops waiting ranks from spinning. Loaded only on a host with more ranks than cores.
 *
 * MPICH waits by polling, so a waiting rank burns its whole time slice while the rank that it waits
 * for cannot run. After a few polls that found nothing, we hand the core over. The poll is
 * ucp_worker_progress in builds on UCX, and poll(2) without a timeout in builds on sockets.
 * Open MPI needs none of this: it yields by itself when it knows of more ranks than cores.
 */
#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <time.h>

#include "probe/recorder.h"

#pragma weak h5clinic_current_wait

enum { POLLS_PER_YIELD = 4, POLLS_PER_NAP = 64, POLLS_BEFORE_NAPS = 256, NAP_NANOSECONDS = 200000 };

/* Ranks that only yield still keep the cores busy between them, so a long wait sleeps. MPICH may be
 * making progress through shared memory, which these polls do not show: hence a wait counts as long
 * only within one call, and naps leave polls between them. */
static bool nap_if_wait_is_long(void)
{
    static PER_THREAD uint64_t last_wait, polls;
    uint64_t wait = h5clinic_current_wait ? h5clinic_current_wait() : 0;
    polls = wait && wait == last_wait ? polls + POLLS_PER_NAP : 0;
    last_wait = wait;
    if (polls < POLLS_BEFORE_NAPS)
        return false;
    int error = errno;
    nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
    errno = error;
    return true;
}

static void count_poll(bool was_idle)
{
    static PER_THREAD unsigned idle_polls;
    idle_polls = was_idle ? idle_polls + 1 : 0;
    if (!was_idle || (idle_polls % POLLS_PER_NAP == 0 && nap_if_wait_is_long()))
        return;
    if (idle_polls % POLLS_PER_YIELD == 0)
        sched_yield();
}

EXPORTED unsigned ucp_worker_progress(void *worker);

unsigned ucp_worker_progress(void *worker)
{
    DECLARE_WRAPPED(real, ucp_worker_progress);
    unsigned events = real(worker);
    count_poll(events == 0);
    return events;
}

EXPORTED int poll(struct pollfd *files, nfds_t count, int timeout)
{
    DECLARE_WRAPPED(real, poll);
    int ready = real(files, count, timeout);
    if (timeout == 0)
        count_poll(ready == 0);
    return ready;
}
