/* Writes the traces of a correct job that is too large to run:  generate KIND RANKS CALLS FOLDER
 *
 * The ranks create one dataset together, and then make CALLS calls between them. KIND names the
 * loop that they run; see `loops` below.
 */
#include <stdio.h>
#include <stdlib.h>

#include "tests/unit/fake_job.h"

enum { FILE_ID = 1, DATASET_ID, SPACE_ID, MEMORY_ID, DXPL_ID, SEND_REQUEST, RECEIVE_REQUEST };
enum { FILE_COMM = WORLD + 1, MPIO_COLLECTIVE = 1 };

typedef struct {
    FakeJob *job;
    int rank;
    Word ranks, turn, turns;
} Place;

static void write_element(Place at, Word element, int dxpl)
{
    DONE(at.job, at.rank, H5Sselect_hyperslab, WORD(SPACE, SPACE_ID), RANGE(element, 1));
    DONE(at.job, at.rank, H5Dwrite, WORD(ID, DATASET_ID), WORD(SPACE, SPACE_ID),
         WORD(MEMORY_SPACE, MEMORY_ID), WORD(DXPL, dxpl), WORD(BYTES, sizeof(double)));
}

static void exchange_with_neighbours(Place at)
{
    Word previous = ((Word)at.rank + at.ranks - 1) % at.ranks;
    DONE(at.job, at.rank, MPI_Irecv, RECEIVE_REQUEST, WORD(COMM, WORLD), WORD(SOURCE, previous));
    DONE(at.job, at.rank, MPI_Isend, SEND_REQUEST, WORD(COMM, WORLD),
         WORD(DESTINATION, ((Word)at.rank + 1) % at.ranks));
    DONE(at.job, at.rank, MPI_Waitall, LIST(RECEIVE_REQUEST, SEND_REQUEST));
    DONE(at.job, at.rank, FACT_COMPLETED, LIST(0, previous, 0, 1, 0, 0));
}

/* Independent writes of one element each, which interleave with the other ranks'. */
static void hdf5_turn(Place at)
{
    write_element(at, at.turn * at.ranks + (Word)at.rank, 0);
}

/* Halo exchanges and collectives. Only a message orders the two writes to each element, so the
 * analysis has to work out the order of the whole run. */
static void mpi_turn(Place at)
{
    if (at.turn == 0)
        write_element(at, ((Word)at.rank + 1) % at.ranks, 0);
    exchange_with_neighbours(at);
    if (at.turn == 0)
        write_element(at, (Word)at.rank, 0);
    if (at.turn % 2 == 0)
        DONE(at.job, at.rank, MPI_Allreduce, WORD(COMM, WORLD), WORD(BYTES, 8));
    else
        DONE(at.job, at.rank, MPI_Bcast, WORD(COMM, WORLD), WORD(BYTES, 8), WORD(ROOT, 0));
}

/* Time steps. Each ends in a collective write, with the MPI calls that HDF5 makes inside it. */
static void steps_turn(Place at)
{
    exchange_with_neighbours(at);
    write_element(at, at.turn * at.ranks + (Word)at.rank, DXPL_ID);
    DONE(at.job, at.rank, MPI_Allreduce, .depth = 1, WORD(COMM, FILE_COMM), WORD(BYTES, 4));
}

static const struct Loop {
    const char *kind;
    void (*turn)(Place at);
    Word calls;
} loops[] = {{"hdf5", hdf5_turn, 2}, {"mpi", mpi_turn, 4}, {"steps", steps_turn, 6}, {0}};

static void create_space(Place at, int id, Word length)
{
    DONE(at.job, at.rank, H5Screate_simple, .result = id);
    DONE(at.job, at.rank, FACT_SPACE, WORD(SPACE, id), LIST(length));
}

static void create_dataset(Place at)
{
    static const DatasetStorage storage = {.layout = LAYOUT_CONTIGUOUS, .element_size = 8};
    Word length = at.turns * at.ranks;
    DONE(at.job, at.rank, H5Fcreate, FILE_ID, TEXT(NAME, "bench.h5"));
    DONE(at.job, at.rank, MPI_Comm_dup, .depth = 1, WORD(COMM, WORLD));
    DONE(at.job, at.rank, FACT_COMM, WORD(COMM, FILE_COMM), WORD(MODE, at.rank),
         LIST(0, 1, at.ranks));
    DONE(at.job, at.rank, FACT_FILE, TEXT(NAME, "/bench.h5"), WORD(ID, 1));
    create_space(at, SPACE_ID, length);
    create_space(at, MEMORY_ID, 1);
    DONE(at.job, at.rank, H5Dcreate2, DATASET_ID, WORD(ID, FILE_ID), TEXT(NAME, "data"),
         WORD(SPACE, SPACE_ID), .slots[SLOT_PROPERTIES] = {sizeof storage, &storage});
    DONE(at.job, at.rank, FACT_DATASET, WORD(ID, DATASET_ID), LIST(length));
    DONE(at.job, at.rank, H5Pset_dxpl_mpio, WORD(ID, DXPL_ID), WORD(MODE, MPIO_COLLECTIVE));
}

static void finish(Place at)
{
    DONE(at.job, at.rank, H5Dclose, WORD(ID, DATASET_ID));
    DONE(at.job, at.rank, H5Fclose, WORD(ID, FILE_ID));
    DONE(at.job, at.rank, MPI_Finalize, .depth = 0);
    DONE(at.job, at.rank, FACT_FINALIZING, .depth = 0);
    fake_header(at.job, at.rank)->flags |= TRACE_EXITED;
}

static bool save(Place at, const char *folder)
{
    g_autofree char *path = g_strdup_printf("%s/%d" TRACE_SUFFIX, folder, at.rank);
    const GByteArray *bytes = at.job->bytes[at.rank];
    return g_file_set_contents_full(path, (const char *)bytes->data, bytes->len,
                                    G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

int main(int argc, char **argv)
{
    const struct Loop *loop = loops;
    while (argc == 5 && loop->kind && !g_str_equal(loop->kind, argv[1]))
        loop++;
    Word ranks = argc == 5 && loop->kind ? strtoull(argv[2], NULL, 10) : 0;
    if (ranks < 1 || ranks > MODEL_MAX_RANKS) {
        fprintf(stderr, "usage: generate hdf5|mpi|steps RANKS CALLS FOLDER\n");
        return EXIT_FAILURE;
    }
    g_autoptr(FakeJob) job = fake_job_new((int)ranks);
    Place at = {job, 0, ranks, 0, strtoull(argv[3], NULL, 10) / loop->calls / ranks};
    g_mkdir_with_parents(argv[4], 0700);
    for (; at.rank < job->size; at.rank++) {
        create_dataset(at);
        for (at.turn = 0; at.turn < at.turns; at.turn++)
            loop->turn(at);
        finish(at);
        if (!save(at, argv[4])) {
            perror(argv[4]);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
