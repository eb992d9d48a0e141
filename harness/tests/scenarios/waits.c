#include "tests/scenarios/scenario.h"

#include <pthread.h>
#include <unistd.h>

#define DEADLOCK "error deadlock"

/* Well past the watchdog's patience. */
static void take_long(void)
{
    usleep(1200 * 1000);
}

static void receive_from(int source)
{
    MPI_Status status;
    MPI_Recv(NULL, 0, MPI_INT, source, 0, MPI_COMM_WORLD, &status); /* expect: deadlock */
}

FAULTY(ring_of_receives, DEADLOCK, "ranks 0-2 wait in MPI_Recv for ranks 0-2")
{
    receive_from((rank + 1) % RANKS);
}

FAULTY(receive_from_ranks_that_have_finished, DEADLOCK,
       "ranks 0, 2 wait in MPI_Finalize for rank 1")
{
    if (rank == 1)
        receive_from(MPI_ANY_SOURCE);
}

FAULTY(property_list_on_one_rank, "error collective-skipped",
       "rank 0 waits in H5Pset_fapl_mpio (MPI_Comm_dup) for ranks 1-2")
{
    hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    if (rank == 0)
        H5Pset_fapl_mpio(access, MPI_COMM_WORLD, MPI_INFO_NULL); // expect: collective-skipped
    barrier();
}

SCENARIO(lone_threads_deadlock, .outcome = DEADLOCK, .words = "having proven a deadlock",
         .thread_level = MPI_THREAD_MULTIPLE)
{
    receive_from((rank + 1) % RANKS);
}

SCENARIO(lone_threads_deadlock_against_finalize, .outcome = DEADLOCK,
         .words = "having proven a deadlock", .thread_level = MPI_THREAD_MULTIPLE)
{
    if (rank == 0)
        receive_from(1);
}

CORRECT(slow_rank_before_a_collective_write)
{
    hid_t file = shared_file();
    hid_t set = dataset(file, "x", 30);
    if (rank == 1)
        take_long();
    write_part(set, (hsize_t)rank * 10, 10, collective);
    close_all(file);
}

static void slow_sum(void *in, void *out, int *count, MPI_Datatype *type)
{
    (void)in;
    (void)out;
    (void)count;
    (void)type;
    if (rank == 1)
        take_long();
}

CORRECT(all_ranks_in_one_long_call)
{
    MPI_Op sum;
    MPI_Op_create(slow_sum, 1, &sum);
    MPI_Allreduce(buffer, buffer + 1, 1, MPI_INT, sum, MPI_COMM_WORLD);
    MPI_Op_free(&sum);
}

CORRECT(polling_rank_gives_up_and_goes_on)
{
    int found = 0;
    for (double start = MPI_Wtime(); rank == 0 && MPI_Wtime() < start + 1.2;)
        MPI_Iprobe(1, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
    barrier();
}

static void *notify_late(void *unused)
{
    take_long();
    notify(1);
    return unused;
}

SCENARIO(helper_thread_sends_late, .outcome = "", .thread_level = MPI_THREAD_MULTIPLE)
{
    pthread_t helper;
    bool has_helper = rank == 0 && pthread_create(&helper, NULL, notify_late, NULL) == 0;
    if (rank == 1)
        wait_for(0);
    barrier();
    if (has_helper)
        pthread_join(helper, NULL);
}

static int work_at_finalize(MPI_Comm comm, int key, void *value, void *state)
{
    (void)comm, (void)key, (void)value, (void)state;
    take_long();
    return MPI_SUCCESS;
}

/* The others wait in H5Fclose for rank 0, whose HDF5 closes the file after the callback. */
CORRECT(long_callback_in_mpi_finalize)
{
    hid_t file = shared_file();
    int key = 0;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, work_at_finalize, &key, NULL);
    if (rank == 0)
        MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
    else
        H5Fclose(file);
}
