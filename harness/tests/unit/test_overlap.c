/* Random writes, against a comparison of all pairs of the elements that HDF5 says they select. */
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
    unsigned times[TWIN_MAX_ELEMENTS] = {0};
    Word common = 0;
    for (unsigned i = 0; i < a->len; i++)
        times[g_array_index(a, unsigned, i)]++;
    for (unsigned i = 0; i < b->len; i++)
        common += times[g_array_index(b, unsigned, i)];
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

/* Sweeping these would take 2^40 steps, far past the limit of work. */
START_TEST(a_cyclic_layout_is_cleared_without_looking_at_its_blocks)
{
    enum { MANY = 1024 };
    static const Word dims[] = {UINT64_C(1) << 41};
    g_autoptr(Model) memory = model_new();
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    Extent extent = {.dims = {dims, 1}};
    for (int rank = 0; rank < MANY; rank++) {
        Word numbers[] = {(Word)rank * 2, (Word)MANY * 2, 1 << 30, 2};
        Selection slab = {.kind = SELECT_SLAB,
                          .numbers = {model_copy(memory, numbers, sizeof numbers), 4}};
        Transfer write = {.call = model_copy(memory, &(Call){.rank = rank}, sizeof(Call)),
                          .file = {&extent, model_copy(memory, &slab, sizeof slab), NULL}};
        g_ptr_array_add(list, model_copy(memory, &write, sizeof write));
    }
    Writes writes = {0};
    ck_assert(visit_overlaps(memory, list, count_overlap, &writes));
    ck_assert_uint_eq(writes.pairs, 0);
}
END_TEST

SUITE("overlap")
{
    tcase_add_test(tests, overlaps_agree_with_brute_force);
    tcase_add_test(tests, a_cyclic_layout_is_cleared_without_looking_at_its_blocks);
}
