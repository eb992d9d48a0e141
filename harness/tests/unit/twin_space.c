#include "tests/unit/twin_space.h"

#include "tests/suites.h"

static Word pick(GRand *random, Word low, Word high)
{
    return (Word)g_rand_int_range(random, (int)low, (int)high + 1);
}

const Extent *random_extent(Model *memory, GRand *random)
{
    size_t count = pick(random, 1, TWIN_MAX_DIMS);
    Word *dims = model_allocate(memory, count * sizeof(Word));
    for (size_t dim = 0; dim < count; dim++)
        dims[dim] = pick(random, 1, TWIN_MAX_SIDE);
    return model_copy(memory, &(Extent){.dims = {dims, count}}, sizeof(Extent));
}

Twin twin_new(Model *memory, GRand *random, const Extent *extent)
{
    hid_t id = H5Screate_simple((int)extent->dims.count, (const hsize_t *)extent->dims.at, NULL);
    return (Twin){id, {extent, &selection_all}, memory, random};
}

static void apply(Twin *twin, Selection link)
{
    twin->space.selection =
        selection_apply(twin->space.selection, model_copy(twin->memory, &link, sizeof link));
}

static void select_slab(hid_t space, H5S_seloper_t op, const hsize_t *slab, size_t dims)
{
    ck_assert_int_ge(
        H5Sselect_hyperslab(space, op, slab, slab + dims, slab + 2 * dims, slab + 3 * dims), 0);
}

/* HDF5 has a shortcut for joining two regular slabs, which goes wrong in 1.10.8 and 2.2.0 when they
 * interleave: {3, 6} OR {3, 6, 9} gives {3, 6, 14}. Two far blocks of unequal shape make the
 * selection irregular for the time of the call, which avoids it. */
static void select_in_hdf5(hid_t space, H5S_seloper_t op, const hsize_t *slab, size_t dims)
{
    static const hsize_t far[][TWIN_MAX_DIMS] = {{100, 100, 100}, {200, 200, 200}};
    static const hsize_t sizes[][TWIN_MAX_DIMS] = {{1, 1, 1}, {2, 2, 2}};
    bool joins_slabs = (op == H5S_SELECT_OR || op == H5S_SELECT_XOR) &&
                       H5Sget_select_type(space) == H5S_SEL_HYPERSLABS;
    for (size_t i = 0; joins_slabs && i < G_N_ELEMENTS(far); i++)
        H5Sselect_hyperslab(space, H5S_SELECT_OR, far[i], NULL, sizes[0], sizes[i]);
    select_slab(space, op, slab, dims);
    for (size_t i = 0; joins_slabs && i < G_N_ELEMENTS(far); i++)
        H5Sselect_hyperslab(space, H5S_SELECT_NOTB, far[i], NULL, sizes[0], sizes[i]);
}

void twin_select_slab(Twin *twin, SelectOp op, bool may_leave, int stride)
{
    Numbers dims = twin->space.extent->dims;
    Word *start = model_allocate(twin->memory, 4 * dims.count * sizeof(Word));
    Word *step = start + dims.count;
    Word *count = step + dims.count;
    Word *block = count + dims.count;
    for (size_t dim = 0; dim < dims.count; dim++) {
        Word room = dims.at[dim] + (may_leave ? 3 : 0);
        start[dim] = pick(twin->random, 0, room - 1);
        room -= start[dim];
        step[dim] = stride ? (Word)stride : pick(twin->random, 1, 6);
        block[dim] = pick(twin->random, 1, MIN(room, step[dim]));
        count[dim] =
            pick(twin->random, pick(twin->random, 0, 15) > 0, 1 + (room - block[dim]) / step[dim]);
    }
    select_in_hdf5(twin->id, (H5S_seloper_t)op, (const hsize_t *)start, dims.count);
    apply(twin, slab_link(op, start, dims.count));
}

void twin_select_points(Twin *twin, SelectOp op)
{
    Numbers dims = twin->space.extent->dims;
    size_t points = pick(twin->random, 1, 6);
    Word *coordinates = model_allocate(twin->memory, points * dims.count * sizeof(Word));
    for (size_t i = 0; i < points * dims.count; i++)
        coordinates[i] = pick(twin->random, 0, dims.at[i % dims.count] - 1);
    ck_assert_int_ge(
        H5Sselect_elements(twin->id, (H5S_seloper_t)op, points, (hsize_t *)coordinates), 0);
    apply(twin, (Selection){.kind = SELECT_POINTS,
                            .op = (uint8_t)op,
                            .count = (uint32_t)(points * dims.count),
                            .numbers = coordinates});
}

void twin_shift(Twin *twin)
{
    size_t dims = twin->space.extent->dims.count;
    Word *offset = model_allocate(twin->memory, dims * sizeof(Word));
    for (size_t dim = 0; dim < dims; dim++)
        offset[dim] = pick(twin->random, 0, 2) - 1;
    ck_assert_int_ge(H5Soffset_simple(twin->id, (hssize_t *)offset), 0);
    Extent *extent = model_copy(twin->memory, twin->space.extent, sizeof(Extent));
    extent->offset = offset;
    twin->space.extent = extent;
}

GArray *twin_gather(const Twin *twin)
{
    unsigned offsets[TWIN_MAX_ELEMENTS];
    for (unsigned i = 0; i < TWIN_MAX_ELEMENTS; i++)
        offsets[i] = i;
    unsigned count = (unsigned)H5Sget_select_npoints(twin->id);
    GArray *gathered = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(unsigned)), count);
    if (count > 0)
        ck_assert_int_ge(H5Dgather(twin->id, offsets, H5T_NATIVE_UINT, count * sizeof(unsigned),
                                   gathered->data, NULL, NULL),
                         0);
    return gathered;
}
