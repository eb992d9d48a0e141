/* Random chains of operations, with HDF5's own H5S results as the oracle. */
#include "model/stretches.h"
#include "tests/suites.h"
#include "tests/unit/twin_space.h"

enum { SEEDS = 3000 };

static bool lies_within(const Box *bounds, Numbers dims)
{
    for (size_t dim = 0; dim < dims.count; dim++)
        if (bounds->low[dim] < 0 || (Word)bounds->high[dim] >= dims.at[dim])
            return false;
    return true;
}

static void compare_order(const Twin *twin, unsigned seed)
{
    Numbers dims = twin->space.extent->dims;
    Stripe hull[TRACE_MAX_DIMS];
    space_hull(&twin->space, hull);
    Box frame = box_around(hull, dims.count);
    g_autoptr(GArray) expected = twin_gather(twin);
    g_autoptr(Stretches) stretches = stretches_new(&twin->space, &frame);
    for (Word i = 0; i < stretches->count; i++) {
        Stretch stretch = stretches_at(stretches, i);
        for (Word element = 0; element < stretch.length; element++) {
            int64_t coordinates[TRACE_MAX_DIMS];
            frame_coordinates(&frame, stretch.offset + element, coordinates);
            Word offset = 0;
            for (size_t dim = 0; dim < dims.count; dim++)
                offset = offset * dims.at[dim] + (Word)coordinates[dim];
            if (offset != g_array_index(expected, unsigned, stretch.position + element))
                ck_abort_msg("seed %u: the order of elements differs", seed);
        }
    }
}

/* HDF5 has no bounds for a selection that an offset has moved below 0. */
static void compare_bounds(const Twin *twin, const Box *bounds, unsigned seed)
{
    hsize_t low[TWIN_MAX_DIMS];
    hsize_t high[TWIN_MAX_DIMS];
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    bool has_bounds = H5Sget_select_bounds(twin->id, low, high) >= 0;
    bool is_negative = false;
    for (size_t dim = 0; dim < bounds->dims; dim++) {
        is_negative |= bounds->low[dim] < 0;
        if (has_bounds &&
            (low[dim] != (hsize_t)bounds->low[dim] || high[dim] != (hsize_t)bounds->high[dim]))
            ck_abort_msg("seed %u: the bounds differ", seed);
    }
    ck_assert_msg(has_bounds != is_negative, "seed %u: the signs differ", seed);
}

static void compare(const Twin *twin, unsigned seed)
{
    Word count = 0;
    Box bounds;
    ck_assert_msg(space_measure(&twin->space, &count, &bounds), "seed %u", seed);
    ck_assert_msg(count == (Word)H5Sget_select_npoints(twin->id), "seed %u: the counts differ",
                  seed);
    if (count == 0)
        return;
    bool is_valid = lies_within(&bounds, twin->space.extent->dims);
    compare_bounds(twin, &bounds, seed);
    /* H5Sselect_valid accepts a point just past the end, so for points the bounds have to do. */
    if (twin->space.selection->kind != SELECT_POINTS)
        ck_assert_msg(is_valid == (H5Sselect_valid(twin->id) > 0), "seed %u: validity differs",
                      seed);
    if (is_valid)
        compare_order(twin, seed);
}

static void try_chain(unsigned seed, bool uses_points)
{
    static const SelectOp slab_ops[] = {OP_SET, OP_OR,    OP_OR,    OP_OR,   OP_AND,
                                        OP_XOR, OP_NOT_B, OP_NOT_B, OP_NOT_A};
    static const SelectOp point_ops[] = {OP_SET, OP_APPEND, OP_PREPEND};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Model) memory = model_new();
    Twin twin = twin_new(memory, random, random_extent(memory, random));
    compare(&twin, seed);
    for (int links = g_rand_int_range(random, 1, 7); links > 0; links--) {
        if (uses_points)
            twin_select_points(&twin, point_ops[g_rand_int(random) % G_N_ELEMENTS(point_ops)]);
        else
            twin_select_slab(&twin, slab_ops[g_rand_int(random) % G_N_ELEMENTS(slab_ops)],
                             seed % 3 == 0, 0);
        compare(&twin, seed);
    }
    twin_shift(&twin);
    compare(&twin, seed);
    H5Sclose(twin.id);
}

START_TEST(hyperslabs_agree_with_hdf5)
{
    for (unsigned seed = 0; seed < SEEDS; seed++)
        try_chain(seed, false);
}
END_TEST

START_TEST(points_agree_with_hdf5)
{
    for (unsigned seed = 0; seed < SEEDS / 4; seed++)
        try_chain(seed, true);
}
END_TEST

static bool measure_slab(const Word numbers[8], Word *count, Box *bounds)
{
    static const Word dims[] = {UINT64_C(1) << 31, UINT64_C(1) << 31};
    Selection link = slab_link(OP_SET, numbers, 2);
    Space space = {&(Extent){.dims = {dims, 2}}, selection_apply(&selection_all, &link)};
    return space_measure(&space, count, bounds);
}

START_TEST(a_huge_regular_slab_is_measured_without_expanding_it)
{
    Word count = 0;
    Box bounds;
    ck_assert(measure_slab((Word[]){0, 1, 2, 2, 1 << 30, 1 << 30, 1, 1}, &count, &bounds));
    ck_assert_uint_eq(count, UINT64_C(1) << 60);
    ck_assert_int_eq(bounds.high[1], INT32_MAX);
}
END_TEST

START_TEST(a_wrapped_start_is_negative_and_an_unlimited_count_unknown)
{
    Word count = 0;
    Box bounds;
    ck_assert(measure_slab((Word[]){(Word)INT32_MIN, 0, 1, 1, 4, 4, 1, 1}, &count, &bounds));
    ck_assert_int_eq(bounds.low[0], INT32_MIN);
    ck_assert(!measure_slab((Word[]){0, 0, 1, 1, H5S_UNLIMITED, 4, 1, 1}, &count, &bounds));
}
END_TEST

SUITE("selection")
{
    tcase_add_test(tests, hyperslabs_agree_with_hdf5);
    tcase_add_test(tests, points_agree_with_hdf5);
    tcase_add_test(tests, a_huge_regular_slab_is_measured_without_expanding_it);
    tcase_add_test(tests, a_wrapped_start_is_negative_and_an_unlimited_count_unknown);
}
