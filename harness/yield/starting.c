/* MPICH's barriers in MPI_Init spin without any call that we could stand before, so each waiting
 * rank keeps its core until the scheduler's next tick. That can be half of a short job's time. A
 * thread that wakes more often makes the scheduler look sooner, and a short time slice (Linux 6.12
 * and later) makes it choose another rank. Both would slow real work, so they end with the call;
 * only the threads that MPI starts in it keep the slice. A timer's signal would do as well, but
 * would interrupt MPI's system calls.
 */
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "probe/mpi.h"

enum { SHORTEST_SLICE_NANOSECONDS = 100000, WAKING_NANOSECONDS = 500000 };

/* The first version of the kernel's struct sched_attr, which few C libraries declare. */
typedef struct {
    uint32_t size, policy;
    uint64_t flags;
    int32_t nice;
    uint32_t priority;
    uint64_t slice, deadline, period;
} Scheduling;

static pthread_t waker;
static _Atomic bool is_waking;

/* Returns the slice that the thread had, or 0 for the default. */
static uint64_t ask_for_slice(uint64_t nanoseconds)
{
    Scheduling own = {0};
    if (syscall(SYS_sched_getattr, 0, &own, sizeof own, 0) != 0 || own.policy != SCHED_OTHER)
        return 0;
    uint64_t earlier = own.slice;
    own.slice = nanoseconds;
    syscall(SYS_sched_setattr, 0, &own, 0);
    return earlier;
}

static void *keep_waking(void *unused)
{
    while (is_waking)
        nanosleep(&(struct timespec){.tv_nsec = WAKING_NANOSECONDS}, NULL);
    return unused;
}

/* It takes none of the program's signals. */
static void start_waker(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    is_waking = true;
    if (pthread_create(&waker, NULL, keep_waking, NULL) != 0)
        is_waking = false;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void stop_waker(void)
{
    if (!is_waking)
        return;
    is_waking = false;
    pthread_join(waker, NULL);
}

/* MPI_Init may call MPI_Init_thread, so either news may come twice. */
void h5clinic_take_short_turns(bool takes)
{
    static bool is_taking;
    static uint64_t own_slice;
    if (takes == is_taking)
        return;
    is_taking = takes;
    int error = errno;
    own_slice = ask_for_slice(takes ? SHORTEST_SLICE_NANOSECONDS : own_slice);
    (takes ? start_waker : stop_waker)();
    errno = error;
}
