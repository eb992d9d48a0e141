/* Random writes, against a comparison of all pairs of the elements that HDF5 says they select. */
#include "model/order.h"
#include "model/overlap.h"
#include "tests/suites.h"
#include "tests/unit/fake_job.h"
#include "tests/unit/twin_space.h"

enum { SEEDS = 1000, MAX_WRITES = 6, RANKS = 3 };

typedef struct {
    Transfer transfers[MAX_WRITES];
    GArray *elements[MAX_WRITES];
    Word pairs;
    bool positions_agree;
} Writes;

static bool count_overlap(const Overlap *overlap, void *data)
{
    Writes *writes = data;
    const GArray *a = writes->elements[overlap->writes[0] - writes->transfers];
    const GArray *b = writes->elements[overlap->writes[1] - writes->transfers];
    for (Word i = 0; i < overlap->length; i++)
        writes->positions_agree &= g_array_index(a, unsigned, overlap->positions[0] + i) ==
                                   g_array_index(b, unsigned, overlap->positions[1] + i);
    writes->pairs += overlap->length;
    return true;
}

static Word common_elements(const GArray *a, const GArray *b)
{
    bool is_in_a[TWIN_MAX_ELEMENTS] = {0};
    Word common = 0;
    for (unsigned i = 0; i < a->len; i++)
        is_in_a[g_array_index(a, unsigned, i)] = true;
    for (unsigned i = 0; i < b->len; i++) {
        common += is_in_a[g_array_index(b, unsigned, i)];
        is_in_a[g_array_index(b, unsigned, i)] = false; /* a point may be listed twice */
    }
    return common;
}

static Word pairs_by_brute_force(const Writes *writes)
{
    Word pairs = 0;
    for (int i = 0; i < MAX_WRITES; i++)
        for (int j = 0; j < i; j++)
            if (writes->transfers[i].call->rank != writes->transfers[j].call->rank &&
                writes->transfers[i].phase == writes->transfers[j].phase)
                pairs += common_elements(writes->elements[i], writes->elements[j]);
    return pairs;
}

static void select_at_random(Twin *twin, int stride)
{
    int kind = g_rand_int_range(twin->random, 0, 8);
    if (kind == 0)
        twin_select_points(twin, OP_SET);
    else
        twin_select_slab(twin, OP_SET, false, stride);
    if (kind == 1)
        twin_select_slab(twin, OP_OR, false, stride);
}

static Word try_writes(unsigned seed)
{
    static const Call calls[RANKS] = {{.rank = 0}, {.rank = 1}, {.rank = 2}};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(FakeJob) unordered = fake_job_new(RANKS);
    g_autoptr(Model) memory = fake_model(unordered);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    const Extent *extent = random_extent(memory, random);
    Writes writes = {.positions_agree = true};
    for (int i = 0; i < MAX_WRITES; i++) {
        Twin twin = twin_new(memory, random, extent);
        select_at_random(&twin, (int)(seed % 5)); /* often a common stride, as in a cyclic layout */
        writes.transfers[i] = (Transfer){.call = &calls[g_rand_int(random) % RANKS],
                                         .file = twin.space,
                                         .is_write = true,
                                         .phase = g_rand_int(random) % 4 == 0};
        writes.elements[i] = twin_gather(&twin);
        g_ptr_array_add(list, &writes.transfers[i]);
        H5Sclose(twin.id);
    }
    ck_assert(visit_overlaps(memory, list, count_overlap, &writes));
    ck_assert_msg(writes.pairs == pairs_by_brute_force(&writes) && writes.positions_agree,
                  "seed %u", seed);
    for (int i = 0; i < MAX_WRITES; i++)
        g_array_unref(writes.elements[i]);
    return writes.pairs;
}

START_TEST(overlaps_agree_with_brute_force)
{
    unsigned overlapping = 0;
    for (unsigned seed = 0; seed < SEEDS; seed++)
        overlapping += try_writes(seed) > 0;
    ck_assert_uint_gt(overlapping, SEEDS / 4);
    ck_assert_uint_lt(overlapping, SEEDS);
}
END_TEST

static void add_slab(Model *model, GPtrArray *list, const Call *call, bool is_write, Numbers slab)
{
    static const Word dims[] = {UINT64_C(1) << 41, UINT64_C(1) << 20};
    static const Extent extents[] = {{.dims = {dims, 1}}, {.dims = {dims, 2}}};
    Selection link =
        slab_link(OP_SET, model_copy(model, slab.at, slab.count * sizeof(Word)), slab.count / 4);
    Transfer transfer = {.call = model_copy(model, call, sizeof *call),
                         .file = {.extent = &extents[slab.count / 4 - 1],
                                  .selection = model_copy(model, &link, sizeof link)},
                         .is_write = is_write};
    g_ptr_array_add(list, model_copy(model, &transfer, sizeof transfer));
}

#define SLAB(...) ((Numbers){(Word[]){__VA_ARGS__}, sizeof((Word[]){__VA_ARGS__}) / sizeof(Word)})

static bool count_visit(const Overlap *overlap, void *visits)
{
    (void)overlap;
    ++*(Word *)visits;
    return true;
}

static Word count_visits(Model *model, const GPtrArray *list)
{
    Word visits = 0;
    ck_assert(visit_overlaps(model, list, count_visit, &visits));
    return visits;
}

/* Sweeping any of these would take 2^30 steps or more, far past the limit of work. */
START_TEST(regular_layouts_are_cleared_without_looking_at_their_blocks)
{
    const Word many = 1024;
    const Word side = 1 << 30;
    g_autoptr(Model) model = model_new();
    GPtrArray *cyclic = model_pointers(model);
    for (int rank = 0; rank < (int)many; rank++)
        add_slab(model, cyclic, &(Call){.rank = rank}, true,
                 SLAB((Word)rank * 2, many * 2, side, 2));
    ck_assert_uint_eq(count_visits(model, cyclic), 0);

    GPtrArray *uneven = model_pointers(model);
    for (int rank = 0; rank < 5; rank++)
        add_slab(model, uneven, &(Call){.rank = rank}, true,
                 SLAB((1U << rank) - 1, 2U << rank, side, 1));
    ck_assert_uint_eq(count_visits(model, uneven), 0);

    const Word pinwheel[][4] = {
        {0, 0, 1, 2}, {0, 2, 2, 1}, {2, 1, 1, 2}, {1, 0, 2, 1}, {1, 1, 1, 1}};
    GPtrArray *tiles = model_pointers(model);
    for (int rank = 0; rank < 5; rank++) {
        const Word *tile = pinwheel[rank];
        add_slab(model, tiles, &(Call){.rank = rank}, true,
                 SLAB(tile[0] * side, tile[1], 1, 1, 1, 1, tile[2] * side, tile[3]));
    }
    ck_assert_uint_eq(count_visits(model, tiles), 0);
}
END_TEST

/* All pairs would be 200 million. Every other rank reads, in the second run. */
START_TEST(a_crowd_on_one_region_costs_a_few_pairs_each)
{
    enum { CROWD = 20000 };
    g_autoptr(FakeJob) job = fake_job_new(4096);
    g_autoptr(Model) model = fake_model(job);
    GPtrArray *list = model_pointers(model);
    for (int i = 0; i < CROWD; i++)
        add_slab(model, list, &(Call){.rank = i % job->size}, _i == 0 || i % 2, SLAB(0, 1, 1, 100));
    Word visits = count_visits(model, list);
    ck_assert_uint_gt(visits, (Word)job->size);
    ck_assert_uint_le(visits, (Word)CROWD * 16);
}
END_TEST

enum { LINE = 24, CROWD_SEEDS = 400, TURNS = 60 };

/* The elements of a short line on which some two transfers are in no order. */
typedef struct {
    Model *model;
    uint32_t elements;
} Races;

static uint32_t elements_from(Word start, Word length)
{
    return ((1U << length) - 1) << start;
}

static uint32_t elements_of(const Transfer *transfer)
{
    const Word *slab = transfer->file.selection->numbers;
    return elements_from(slab[0], slab[3]);
}

static bool are_unordered(Model *model, const Transfer *a, const Transfer *b)
{
    return !call_precedes(model, a->call, b->call) && !call_precedes(model, b->call, a->call);
}

static bool note_race(const Overlap *overlap, void *data)
{
    Races *races = data;
    uint32_t common =
        elements_from((Word)overlap->frame->low[0] + overlap->offset, overlap->length);
    if (common & ~(elements_of(overlap->writes[0]) & elements_of(overlap->writes[1])))
        ck_abort_msg("these elements are not common");
    if (are_unordered(races->model, overlap->writes[0], overlap->writes[1]))
        races->elements |= common;
    return true;
}

static uint32_t races_by_brute_force(Model *model, const GPtrArray *list, bool has_reads)
{
    uint32_t elements = 0;
    for (unsigned i = 0; i < list->len * list->len; i++) {
        const Transfer *a = list->pdata[i / list->len];
        const Transfer *b = list->pdata[i % list->len];
        if (a != b && a->is_write && b->is_write != has_reads && are_unordered(model, a, b))
            elements |= elements_of(a) & elements_of(b);
    }
    return elements;
}

/* The ranks pass a baton. A call marked 1 is made with it, and one marked 2 perhaps without. */
static Model *pass_baton(GRand *random)
{
    g_autoptr(FakeJob) job = fake_job_new(RANKS);
    for (int turn = 0, holder = 0; turn < TURNS; turn++) {
        int other = (holder + g_rand_int_range(random, 1, RANKS)) % RANKS;
        bool is_stray = turn == 0 || g_rand_int(random) % 30 == 0;
        DONE(job, is_stray ? other : holder, H5Fopen, .result = 1 + is_stray);
        if (g_rand_int(random) % 3 == 0) {
            DONE(job, holder, MPI_Send, WORD(COMM, WORLD), WORD(DESTINATION, other));
            fake_receive(job, other, holder, 0);
            holder = other;
        }
    }
    return fake_model(job);
}

START_TEST(no_race_is_lost_in_a_crowd)
{
    bool has_reads = _i;
    unsigned partly_racing = 0;
    for (unsigned seed = 0; seed < CROWD_SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Model) model = pass_baton(random);
        GPtrArray *list = model_pointers(model);
        for (unsigned i = 0; i < model->files->len; i++) {
            const Call *call = ((const OpenFile *)model->files->pdata[i])->open;
            bool is_read =
                has_reads && (*record_body(call->record) == 2 || g_rand_int(random) % 4 == 0);
            Word length = seed % 4 ? (Word)g_rand_int_range(random, 1, LINE) : 2;
            Word start = seed % 4 ? g_rand_int(random) % (LINE - length) : i * (seed % 3 + 1) % 20;
            add_slab(model, list, call, !is_read, SLAB(start, 1, 1, length));
        }
        Races races = {model, 0};
        ck_assert(visit_overlaps(model, list, note_race, &races));
        ck_assert_msg(races.elements == races_by_brute_force(model, list, has_reads), "seed %u",
                      seed);
        partly_racing += races.elements != 0 && __builtin_popcount(races.elements) < LINE - 4;
    }
    ck_assert_uint_gt(partly_racing, CROWD_SEEDS / 4);
}
END_TEST

SUITE("overlap")
{
    tcase_add_test(tests, overlaps_agree_with_brute_force);
    tcase_add_test(tests, regular_layouts_are_cleared_without_looking_at_their_blocks);
    tcase_add_loop_test(tests, a_crowd_on_one_region_costs_a_few_pairs_each, 0, 2);
    tcase_add_loop_test(tests, no_race_is_lost_in_a_crowd, 0, 2);
}
