/* The table of versions; and the prediction of wrong unions, with HDF5 itself as the oracle. */
#include <hdf5.h>

#include "model/model.h"
#include "rules/library_fault_unions.h"
#include "tests/suites.h"
#include "tests/unit/twin_space.h"

static const struct {
    const char *id, *hdf5, *mpi;
    bool is_affected;
} stacks[] = {
    {"serial-create-parallel-write", "1.14.2", NULL, true},
    {"serial-create-parallel-write", "1.14.3", NULL, false},
    {"serial-create-parallel-write", "1.10.10", NULL, true},
    {"serial-create-parallel-write", "1.10.1", NULL, false},
    {"serial-create-parallel-write", "1.12.1", NULL, false},
    {"serial-create-parallel-write", NULL, "MPICH 1.14.2", false},
    {"hyperslab-union-covering", "1.10.6", NULL, false},
    {"hyperslab-union-covering", "10.0.0", NULL, true},
    {"nested-collective-reads", "1.12.2", "Open MPI v4.1.4", true},
    {"nested-collective-reads", "1.12.2", "Open MPI 4.1.10", false},
    {"nested-collective-reads", "1.12.2", "MPICH 4.1.2", false},
    {"no-such-fault", "1.14.2", NULL, false},
};

START_TEST(versions_are_compared_as_numbers)
{
    ck_assert_int_eq(library_fault_affects(stacks[_i].id, stacks[_i].hdf5, stacks[_i].mpi),
                     stacks[_i].is_affected);
}
END_TEST

START_TEST(every_fault_has_its_case_and_its_row_in_the_manual)
{
    g_autofree char *manual = NULL;
    ck_assert(g_file_get_contents("docs/library-faults.md", &manual, NULL, NULL));
    for (const LibraryFault *fault = library_faults; fault->id; fault++) {
        g_autofree char *path = g_strdup_printf("cases/%s/case.ini", fault->id);
        g_autofree char *ini = NULL;
        g_autofree char *key = g_strdup_printf("library_fault = %s\n", fault->id);
        g_file_get_contents(path, &ini, NULL, NULL);
        ASSERT_CONTAINS(ini, key);
        ASSERT_CONTAINS(manual, fault->id);
    }
}
END_TEST

enum { DIMS = 2, SIDE = 32, TRIALS = 6000 };
enum { START, STRIDE, COUNT, BLOCK };

typedef struct {
    hid_t id;
    Space space;
    bool selected[SIDE][SIDE];
} Union;

/* Mostly changes one dimension, and keeps its stride and block, as the shortcut needs. */
static void vary(GRand *random, Word slab[4][DIMS], int dim)
{
    if (slab[BLOCK][dim] == 0 || g_rand_int_range(random, 0, 6) == 0) {
        slab[BLOCK][dim] = (Word)g_rand_int_range(random, 1, 3);
        slab[STRIDE][dim] = slab[BLOCK][dim] + (Word)g_rand_int_range(random, 0, 3);
    }
    slab[START][dim] = (Word)g_rand_int_range(random, 0, 10);
    slab[COUNT][dim] = (Word)g_rand_int_range(random, 1, 5);
}

static Word coordinate(Word slab[4][DIMS], int dim, Word nth)
{
    return slab[START][dim] + nth / slab[BLOCK][dim] * slab[STRIDE][dim] + nth % slab[BLOCK][dim];
}

static void add_slab(Model *memory, Union *all, Word slab[4][DIMS])
{
    const hsize_t *at = (const hsize_t *)slab;
    H5Sselect_hyperslab(all->id, H5S_SELECT_OR, at, at + DIMS, at + 2L * DIMS, at + 3L * DIMS);
    Selection link = slab_link(OP_OR, model_copy(memory, slab, sizeof(Word[4][DIMS])), DIMS);
    all->space.selection =
        selection_apply(all->space.selection, model_copy(memory, &link, sizeof link));
    for (Word row = 0; row < slab[COUNT][0] * slab[BLOCK][0]; row++)
        for (Word column = 0; column < slab[COUNT][1] * slab[BLOCK][1]; column++)
            all->selected[coordinate(slab, 0, row)][coordinate(slab, 1, column)] = true;
}

/* Gathering from a wrong selection could crash, so its description is asked for. That also makes
 * HDF5 describe an irregular one anew, if it can. */
static bool hdf5_is_wrong(const Union *all)
{
    Word slab[4][DIMS];
    hsize_t *at = (hsize_t *)slab;
    if (H5Sis_regular_hyperslab(all->id) <= 0)
        return false;
    H5Sget_regular_hyperslab(all->id, at, at + DIMS, at + 2L * DIMS, at + 3L * DIMS);
    Word rows = slab[COUNT][0] * slab[BLOCK][0];
    Word columns = slab[COUNT][1] * slab[BLOCK][1];
    for (Word i = 0; i < rows * columns; i++)
        if (!all->selected[coordinate(slab, 0, i / columns)][coordinate(slab, 1, i % columns)])
            return true;
    return rows * columns != (Word)H5Sget_select_npoints(all->id);
}

START_TEST(wrong_unions_are_predicted)
{
    unsigned version[3];
    H5get_libversion(&version[0], &version[1], &version[2]);
    g_autofree char *hdf5 = g_strdup_printf("%u.%u.%u", version[0], version[1], version[2]);
    bool has_covering = library_fault_affects("hyperslab-union-covering", hdf5, NULL);
    bool has_descending = library_fault_affects("hyperslab-union-descending", hdf5, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Model) memory = model_new();
    const Extent extent = {.dims = {(const Word[]){SIDE, SIDE}, DIMS}};
    unsigned wrong = 0;
    unsigned missed = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Union all = {.id = H5Screate_simple(DIMS, (const hsize_t *)extent.dims.at, NULL),
                     .space = {&extent, &selection_none}};
        H5Sselect_none(all.id);
        Word slab[4][DIMS] = {0};
        int slabs = 2 + trial % 3;
        for (int i = 0; i < slabs; i++) {
            for (int dim = 0; dim < DIMS; dim++)
                if (i == 0 || dim == trial % DIMS || g_rand_int_range(random, 0, 12) == 0)
                    vary(random, slab, dim);
            add_slab(memory, &all, slab);
        }
        bool is_predicted = has_covering && predict_union(&all.space, has_descending).link;
        bool is_wrong = hdf5_is_wrong(&all);
        ck_assert_msg(is_predicted == is_wrong || (is_wrong && slabs > 2),
                      "trial %d: predicted %d, but HDF5 is wrong: %d", trial, is_predicted,
                      is_wrong);
        wrong += is_wrong;
        missed += is_wrong && !is_predicted;
        H5Sclose(all.id);
    }
    ck_assert_int_eq(wrong > 0, has_covering);
    ck_assert_uint_le(missed * 5UL, wrong);
}
END_TEST

SUITE("library-faults")
{
    ADD_TABLE(tests, versions_are_compared_as_numbers, stacks);
    tcase_add_test(tests, every_fault_has_its_case_and_its_row_in_the_manual);
    tcase_add_test(tests, wrong_unions_are_predicted);
}
