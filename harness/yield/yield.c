/* Stops waiting ranks from spinning. Loaded only on a host with more ranks than cores.
 *
 * MPICH waits by polling, so a waiting rank burns its whole time slice while the rank that it waits
 * for cannot run. After a few polls that found nothing, we hand the core over. The poll is
 * ucp_worker_progress in builds on UCX, and poll(2) without a timeout in builds on sockets.
 */
#include <poll.h>
#include <sched.h>
#include <stdbool.h>

#include "probe/symbols.h"

enum { IDLE_POLLS_BEFORE_YIELD = 4 };

static void count_poll(bool was_idle)
{
    static PER_THREAD unsigned idle_polls;
    idle_polls = was_idle ? idle_polls + 1 : 0;
    if (idle_polls == IDLE_POLLS_BEFORE_YIELD) {
        idle_polls = 0;
        sched_yield();
    }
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
