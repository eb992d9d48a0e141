/* Random jobs, against a plain simulation in which each rank holds the set of calls it knows of. */
#include "model/order.h"
#include "tests/suites.h"
#include "tests/unit/fake_job.h"

enum { SEEDS = 300, RANKS = 5, ROUNDS = 40, REQUEST = 77 };

typedef struct {
    FakeJob *job;
    uint64_t known[RANKS]; /* a bit for each marker call */
    uint64_t known_at[ROUNDS];
    int markers;
} Simulation;

static void mark(Simulation *simulation, int rank)
{
    simulation->known_at[simulation->markers] = simulation->known[rank];
    simulation->known[rank] |= UINT64_C(1) << simulation->markers;
    DONE(simulation->job, rank, H5Fopen, .result = ++simulation->markers);
}

static void message(Simulation *simulation, int from, int to, bool by_wildcard)
{
    FakeJob *job = simulation->job;
    DONE(job, from, MPI_Send, WORD(COMM, WORLD), WORD(DESTINATION, to), WORD(TAG, 3));
    simulation->known[to] |= simulation->known[from];
    if (!by_wildcard) {
        fake_receive(job, to, from, 3);
        return;
    }
    DONE(job, to, MPI_Irecv, .result = REQUEST, WORD(COMM, WORLD), WORD(SOURCE, TRACE_ANY),
         WORD(SOURCE_TAG, TRACE_ANY));
    DONE(job, to, MPI_Waitany, LIST(0, REQUEST));
    DONE(job, to, FACT_COMPLETED, LIST(1, (Word)from, 3));
}

static bool flows(CallId call, int root, int from, int to)
{
    if (call == CALL_MPI_Bcast)
        return from == root;
    if (call == CALL_MPI_Reduce)
        return to == root;
    return call != CALL_MPI_Scan || from < to;
}

static void collective(Simulation *simulation, CallId call, int root, int bytes)
{
    Simulation before = *simulation;
    for (int to = 0; to < RANKS; to++) {
        fake_append(simulation->job, to,
                    &(FakeCall){call, RECORD_SUCCEEDED, WORD(COMM, WORLD), WORD(ROOT, root),
                                WORD(BYTES, bytes)});
        for (int from = 0; from < RANKS && bytes > 0; from++)
            simulation->known[to] |= flows(call, root, from, to) ? before.known[from] : 0;
    }
}

static void simulate(Simulation *simulation, GRand *random)
{
    static const CallId collectives[] = {CALL_MPI_Bcast, CALL_MPI_Bcast, CALL_MPI_Reduce,
                                         CALL_MPI_Scan, CALL_MPI_Allreduce};
    for (int round = 0; round < ROUNDS; round++) {
        int rank = g_rand_int_range(random, 0, RANKS);
        int action = g_rand_int_range(random, 0, 10);
        if (action < 5)
            mark(simulation, rank);
        else if (action < 8)
            message(simulation, rank, (rank + g_rand_int_range(random, 1, RANKS)) % RANKS,
                    action == 7);
        else
            collective(simulation, collectives[g_rand_int(random) % G_N_ELEMENTS(collectives)],
                       rank, g_rand_int_range(random, 0, 4));
    }
}

START_TEST(order_follows_the_flow_of_data)
{
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(FakeJob) job = fake_job_new(RANKS);
        Simulation simulation = {.job = job};
        simulate(&simulation, random);
        g_autoptr(Model) model = fake_model(job);
        ck_assert_ptr_null(order_gap(model));
        ck_assert_int_eq(model->files->len, simulation.markers);
        for (unsigned i = 0; i < model->files->len * model->files->len; i++) {
            const Call *a = ((const OpenFile *)model->files->pdata[i / model->files->len])->open;
            const Call *b = ((const OpenFile *)model->files->pdata[i % model->files->len])->open;
            if (call_precedes(model, a, b) !=
                (simulation.known_at[b->record->result - 1] >> (a->record->result - 1) & 1))
                ck_abort_msg("seed %u", seed);
        }
    }
}
END_TEST

START_TEST(calls_that_are_not_followed_leave_a_gap)
{
    g_autoptr(FakeJob) job = fake_job_new(2);
    DONE(job, 1, MPI_Win_create, .depth = 0);
    g_autoptr(Model) model = fake_model(job);
    ck_assert_str_eq(order_gap(model), "MPI_Win_create");
}
END_TEST

SUITE("order")
{
    tcase_add_test(tests, order_follows_the_flow_of_data);
    tcase_add_test(tests, calls_that_are_not_followed_leave_a_gap);
}
