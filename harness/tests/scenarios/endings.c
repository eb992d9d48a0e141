/* Jobs for the tests of the launcher, which choose how each ends. */
#include "tests/scenarios/scenario.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static void make_shared_memory(const char *owner)
{
    char name[64];
    snprintf(name, sizeof name, "/h5clinic-test-%s-%d", owner, getpid());
    close(shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0600));
}

static int act_as_mpi(MPI_Comm comm, int key, void *state, void *in, void *out, int *copies)
{
    (void)comm, (void)key, (void)state, (void)in, (void)out;
    make_shared_memory("mpi");
    *copies = 0;
    return MPI_SUCCESS;
}

/* Rank 0 makes a daemon, shared memory of its own, and some inside an MPI call, which stands in for
 * what an MPI keeps until MPI_Finalize. Then it writes its pid and the daemon's to "pids". */
static void litter(void)
{
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    barrier();
    if (rank != 0)
        return;
    int key = 0;
    MPI_Comm copy;
    MPI_Comm_create_keyval(act_as_mpi, MPI_COMM_NULL_DELETE_FN, &key, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
    MPI_Comm_dup(MPI_COMM_SELF, &copy);
    make_shared_memory("user");
    pid_t daemon = fork();
    if (daemon == 0) {
        setsid();
        closefrom(0);
        sleep(300);
        _exit(0);
    }
    FILE *pids = fopen("pids.tmp", "w");
    fprintf(pids, "%d %d\n", getpid(), daemon);
    fclose(pids);
    rename("pids.tmp", "pids");
}

SCENARIO(litter_and_deadlock, .outcome = NULL)
{
    litter();
    wait_for((rank + 1) % RANKS);
}

SCENARIO(litter_and_crash, .outcome = NULL)
{
    litter();
    if (rank == 0)
        abort();
    barrier();
}

SCENARIO(litter_and_sleep, .outcome = NULL)
{
    litter();
    sleep(300);
}

SCENARIO(outgrow_the_trace, .outcome = NULL)
{
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 17, 1 << 17});
    hid_t space = line(1);
    for (int i = 0; i < 50000; i++)
        H5Sselect_all(space);
    barrier();
    puts("finished");
}
