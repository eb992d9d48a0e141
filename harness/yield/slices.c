/* MPICH's barriers in MPI_Init spin without any call that we could stand before, so each waiting
 * rank burns a whole time slice there. Since Linux 6.12 a thread can ask for shorter slices, and
 * earlier kernels ignore the request. They would slow real work, so they are for those calls only.
 */
#include <errno.h>
#include <sched.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "probe/mpi.h"

enum { SHORTEST_SLICE_NANOSECONDS = 100000 };

/* The first version of the kernel's struct sched_attr, which few C libraries declare. */
typedef struct {
    uint32_t size, policy;
    uint64_t flags;
    int32_t nice;
    uint32_t priority;
    uint64_t slice, deadline, period;
} Scheduling;

void h5clinic_shorten_slices(bool shortens)
{
    int error = errno;
    Scheduling own = {0};
    if (syscall(SYS_sched_getattr, 0, &own, sizeof own, 0) == 0 && own.policy == SCHED_OTHER) {
        own.slice = shortens ? SHORTEST_SLICE_NANOSECONDS : 0; /* the default */
        syscall(SYS_sched_setattr, 0, &own, 0);
    }
    errno = error;
}
