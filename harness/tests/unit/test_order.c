/* Random jobs, against a plain simulation in which each rank holds the set of calls it knows of. */
#include "model/order.h"
#include "tests/suites.h"
#include "tests/unit/fake_job.h"

enum { SEEDS = 600, ACTORS = 6, MAX_RANKS = 100, ROUNDS = 64 };
enum { REQUEST = 77, LATE_REQUEST, TEAM = WORLD + 1 };

typedef struct {
    FakeJob *job;
    uint64_t known[MAX_RANKS];  /* a bit for each marker call */
    uint64_t posted[MAX_RANKS]; /* what was known at a non-blocking collective that is under way */
    FakeCall late;              /* which is this, or has no call */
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

static void synchronous_message(Simulation *simulation, int from, int to)
{
    DONE(simulation->job, from, MPI_Ssend, WORD(COMM, WORLD), WORD(DESTINATION, to), WORD(TAG, 3));
    fake_receive(simulation->job, to, from, 3);
    simulation->known[to] = simulation->known[from] |= simulation->known[to];
}

static bool flows(const FakeCall *call, int from, int to)
{
    int root = (int)call->slots[SLOT_ROOT].word;
    if (call->slots[SLOT_BYTES].word == 0)
        return false;
    if (call->call == CALL_MPI_Bcast || call->call == CALL_MPI_Ibcast)
        return from == root;
    if (call->call == CALL_MPI_Reduce || call->call == CALL_MPI_Ireduce)
        return to == root;
    return (call->call != CALL_MPI_Scan && call->call != CALL_MPI_Iscan) || from < to;
}

/* The team is the ranks that act. The others only take part in the world's collectives. */
static int size_of(const Simulation *simulation, const FakeCall *call)
{
    return call->slots[SLOT_COMM].word == TEAM ? ACTORS : simulation->job->size;
}

static void post_on_all(Simulation *simulation, const FakeCall *call, uint64_t *posted)
{
    for (int rank = 0; rank < size_of(simulation, call); rank++) {
        fake_append(simulation->job, rank, call);
        posted[rank] = simulation->known[rank];
    }
}

static void let_flow(Simulation *simulation, const FakeCall *call, const uint64_t *posted)
{
    for (int to = 0; to < size_of(simulation, call); to++)
        for (int from = 0; from < size_of(simulation, call); from++)
            simulation->known[to] |= flows(call, from, to) ? posted[from] : 0;
}

static void finish_late_collective(Simulation *simulation)
{
    for (int rank = 0; rank < size_of(simulation, &simulation->late); rank++) {
        DONE(simulation->job, rank, MPI_Wait, LIST(LATE_REQUEST));
        DONE(simulation->job, rank, FACT_COMPLETED, LIST(0, 0, 0));
    }
    let_flow(simulation, &simulation->late, simulation->posted);
    simulation->late.call = 0;
}

static void collective(Simulation *simulation, GRand *random, bool is_blocking)
{
    static const CallId calls[][2] = {{CALL_MPI_Ibcast, CALL_MPI_Bcast},
                                      {CALL_MPI_Ireduce, CALL_MPI_Reduce},
                                      {CALL_MPI_Iscan, CALL_MPI_Scan},
                                      {CALL_MPI_Iallreduce, CALL_MPI_Allreduce}};
    FakeCall call = {calls[g_rand_int(random) % G_N_ELEMENTS(calls)][is_blocking], RECORD_SUCCEEDED,
                     .result = LATE_REQUEST};
    call.slots[SLOT_COMM].word = g_rand_boolean(random) ? WORLD : TEAM;
    call.slots[SLOT_ROOT].word = g_rand_int(random) % ACTORS;
    call.slots[SLOT_BYTES].word = g_rand_int(random) % 4;
    uint64_t posted[MAX_RANKS] = {0};
    post_on_all(simulation, &call, is_blocking ? posted : simulation->posted);
    if (is_blocking)
        let_flow(simulation, &call, posted);
    else
        simulation->late = call;
}

static void simulate(Simulation *simulation, GRand *random)
{
    for (int rank = 0; rank < ACTORS; rank++)
        DONE(simulation->job, rank, FACT_COMM, WORD(COMM, TEAM), WORD(MODE, rank),
             LIST(0, 1, ACTORS - 1, ACTORS - 1, 0, 1));
    for (int round = 0; round < ROUNDS; round++) {
        int rank = g_rand_int_range(random, 0, ACTORS);
        int other = (rank + g_rand_int_range(random, 1, ACTORS)) % ACTORS;
        int action = g_rand_int_range(random, 0, 12);
        if (action < 5)
            mark(simulation, rank);
        else if (action < 9)
            message(simulation, rank, other, action == 8);
        else if (action == 9)
            synchronous_message(simulation, rank, other);
        else if (action == 10 && simulation->late.call)
            finish_late_collective(simulation);
        else
            collective(simulation, random, action == 11);
    }
}

START_TEST(order_follows_the_flow_of_data)
{
    static const int sizes[] = {ACTORS, 33, MAX_RANKS}; /* clocks are short in the larger jobs */
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(FakeJob) job = fake_job_new(sizes[seed % G_N_ELEMENTS(sizes)]);
        Simulation simulation = {.job = job};
        simulate(&simulation, random);
        g_autoptr(Model) model = fake_model(job);
        ck_assert_ptr_null(order_gap(model));
        ck_assert_int_eq(model->files->len, simulation.markers);
        for (unsigned i = 0; i < model->files->len * model->files->len; i++) {
            const Call *a = ((const OpenFile *)model->files->pdata[i / model->files->len])->open;
            const Call *b = ((const OpenFile *)model->files->pdata[i % model->files->len])->open;
            bool is_known =
                simulation.known_at[*record_body(b->record) - 1] >> (*record_body(a->record) - 1) &
                1;
            if (call_precedes(model, a, b) != is_known ||
                (is_known && compare_calls_in_time(model, a, b) >= 0))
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
