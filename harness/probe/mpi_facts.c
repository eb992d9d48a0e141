/* After an MPI call, records what its arguments do not show. */
#include "probe/mpi.h"
#include "probe/mpi_api.h"
#include "probe/recorder.h"

static int *world_ranks_of(Call *call, Word comm, int size)
{
    int *ranks = call_borrow(call, 2 * (size_t)size * sizeof *ranks);
    if (!ranks)
        return NULL;
    for (int i = 0; i < size; i++)
        ranks[size + i] = i;
    Word group = 0;
    Word world = 0;
    mpi.Comm_group(comm, &group);
    mpi.Comm_group(abi.world, &world);
    mpi.Group_translate_ranks(group, size, ranks + size, world, ranks);
    mpi.Group_free(&group);
    mpi.Group_free(&world);
    return ranks;
}

/* Writes (first, step, count) triples, and returns the number of words. */
static size_t compress_ranks(const int *ranks, int size, Word *triples)
{
    size_t used = 0;
    for (int first = 0, end = 1; first < size; first = end++) {
        int step = end < size ? ranks[end] - ranks[first] : 0;
        while (end < size && ranks[end] - ranks[end - 1] == step)
            end++;
        triples[used++] = (Word)ranks[first];
        triples[used++] = (Word)step;
        triples[used++] = (Word)(end - first);
    }
    return used;
}

static void record_comm(Call *call, Word comm)
{
    int is_inter = 0;
    if (comm == abi.null_comm || mpi.Comm_test_inter(comm, &is_inter) != MPI_SUCCESS || is_inter)
        return;
    int rank = 0;
    int size = 0;
    mpi.Comm_rank(comm, &rank);
    mpi.Comm_size(comm, &size);
    const int *ranks = world_ranks_of(call, comm, size);
    Word *triples = call_borrow(call, 3 * (size_t)size * sizeof(Word));
    if (ranks && triples)
        RECORD_FACT(FACT_COMM, {.word = comm}, {.word = (Word)rank},
                    words_value(triples, compress_ranks(ranks, size, triples)));
}

static int copy_nothing(Word comm, int key, void *state, void *value, void *copy, int *is_copied)
{
    (void)comm, (void)key, (void)state, (void)value, (void)copy;
    *is_copied = false;
    return MPI_SUCCESS;
}

static int record_finalizing(Word comm, int key, void *value, void *state)
{
    (void)comm, (void)key, (void)value, (void)state;
    RECORD_FACT(FACT_FINALIZING, {0});
    return MPI_SUCCESS;
}

/* MPI_Finalize first runs callbacks, which may work for long, and only then waits. They belong to
 * attributes, which it deletes newest first, so ours is the last. */
static void watch_for_finalizing(void)
{
    int key = 0;
    mpi.Comm_create_keyval(copy_nothing, record_finalizing, &key, NULL);
    mpi.Comm_set_attr(abi.finalized_last, key, NULL);
    mpi.Comm_free_keyval(&key);
}

static void record_start(Call *call)
{
    int level = 0;
    mpi.is_running = true;
    mpi.Query_thread(&level);
    if (level == MPI_THREAD_MULTIPLE)
        recorder_set_flag(TRACE_THREAD_MULTIPLE);
    mpi.Comm_size(abi.world, &recorder_header->size);
    mpi.Comm_rank(abi.world, &recorder_header->rank);
    record_comm(call, abi.world);
    record_comm(call, abi.self);
    watch_for_finalizing();
}

/* How many requests the call completed. Sets `*indices` if they are not simply the first ones. */
static int count_completed(const Call *call, const int **indices)
{
    if (call_has_arg(call->id, ARG_DONE_COUNT)) {
        const Word *some = call_args_from(call, ARG_DONE_COUNT);
        *indices = (const int *)some[1];
        return *(const int *)some[0];
    }
    *indices = (const int *)call_arg(call, ARG_DONE_INDEX);
    if (*indices)
        return **indices != MPI_UNDEFINED;
    return call_has_arg(call->id, ARG_REQUESTS) ? (int)call->args[0] : 1;
}

/* A send's status may hold anything, so the values are copied without a look. */
static void record_completed(Call *call, const int *statuses)
{
    const int *indices = NULL;
    int count = count_completed(call, &indices);
    size_t length = count > 0 ? 3 * (size_t)count : 0;
    Word *triples = call_borrow(call, length * sizeof(Word));
    if (!triples || !recorder_is_on())
        return;
    for (size_t i = 0; 3 * i < length; i++) {
        triples[3 * i] = indices ? (Word)indices[i] : i;
        triples[3 * i + 1] = (Word)statuses[i * abi.status_ints + abi.source_position];
        triples[3 * i + 2] = (Word)statuses[i * abi.status_ints + abi.tag_position];
    }
    RECORD_FACT(FACT_COMPLETED, words_value(triples, length));
}

void mpi_after(CallId id, Call *call)
{
    if (call->failed)
        return;
    Word comm = call_arg(call, ARG_NEW_COMM);
    const Word *file = (const Word *)call_arg(call, ARG_NEW_FILE);
    Word statuses = call_arg(call, ARG_STATUS) | call_arg(call, ARG_STATUSES);
    if (call_table[id].effect == EFFECT_INIT)
        record_start(call);
    else if (call_table[id].effect == EFFECT_FINALIZE)
        mpi.is_running = false;
    else if (comm)
        record_comm(call, handle_at(comm, 0));
    else if (file)
        RECORD_FACT(FACT_COMM, {.word = *file}, {0}, {0});
    else if (statuses)
        record_completed(call, (const int *)statuses);
}
