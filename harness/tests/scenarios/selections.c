#include "tests/scenarios/scenario.h"

#define OUTSIDE "error selection-outside-extent"
#define STALE "error stale-dataspace"
#define COUNTS "error selection-size-mismatch"

static hid_t own_dataset(hsize_t length)
{
    char name[] = {(char)('0' + rank), '\0'};
    return dataset(H5Fcreate(name, H5F_ACC_TRUNC, DEF, DEF), "x", length);
}

static hid_t grid(hsize_t rows, hsize_t columns)
{
    return H5Screate_simple(2, (hsize_t[]){rows, columns}, NULL);
}

FAULTY(columns_past_the_end, OUTSIDE,
       "rank 2 selects up to element 8 along dimension 1 of /x, which is 1 past the end of the "
       "extent (4 x 8)")
{
    hid_t file = shared_file();
    hid_t space = grid(4, 8);
    hid_t set = H5Dcreate2(file, "x", INT, space, DEF, DEF, DEF);
    H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){0, 3 * (hsize_t)rank}, NULL,
                        (hsize_t[]){4, 3}, NULL);
    H5Dwrite(set, INT, line(12), space, collective, buffer); /* expect: selection-outside-extent */
    close_all(file);
}

FAULTY(offset_before_the_start, OUTSIDE, "from element -2 of /x, which is 2 before the start")
{
    hid_t set = own_dataset(30);
    hid_t space = part(set, 3, 10);
    H5Soffset_simple(space, (hssize_t[]){-5});
    H5Dread(set, INT, line(10), space, DEF, buffer); /* expect: selection-outside-extent */
}

FAULTY(memory_selection_past_the_end, OUTSIDE, "element 10 of its buffer for /x")
{
    hid_t set = own_dataset(10);
    hid_t memory = line(10);
    H5Sselect_hyperslab(memory, H5S_SELECT_SET, (hsize_t[]){1}, NULL, (hsize_t[]){10}, NULL);
    H5Dwrite(set, INT, memory, H5S_ALL, DEF, buffer); /* expect: selection-outside-extent */
}

FAULTY(point_just_past_the_end, OUTSIDE, "element 30 of /x, which is 1 past the end")
{
    hid_t set = own_dataset(30);
    hid_t space = H5Dget_space(set);
    H5Sselect_elements(space, H5S_SELECT_SET, 2, (hsize_t[]){30, 4});
    H5Dwrite(set, INT, line(2), space, DEF, buffer); /* expect: selection-outside-extent */
}

FAULTY(dataspace_larger_than_the_dataset, OUTSIDE,
       "element 39 of /x, which is 10 past the end of the extent (30)")
{
    hid_t set = own_dataset(30);
    H5Dwrite(set, INT, line(40), line(40), DEF, buffer); /* expect: selection-outside-extent */
}

CORRECT(selection_cut_back_before_the_transfer)
{
    hid_t set = own_dataset(30);
    hid_t space = part(set, 25, 10);
    H5Sselect_hyperslab(space, H5S_SELECT_AND, (hsize_t[]){0}, NULL, (hsize_t[]){30}, NULL);
    H5Dwrite(set, INT, line(5), space, DEF, buffer);
    write_part(set, 1000, 0, DEF);
}

FAULTY(copy_of_a_stale_dataspace, STALE, "up to element 39 of /x, but its dataspace has 30")
{
    hid_t set = own_dataset(30);
    hid_t old = part(set, 30, 10);
    H5Dset_extent(H5Dopen2(set, "/x", DEF), (hsize_t[]){40});
    H5Dwrite(set, INT, line(10), H5Scopy(old), DEF, buffer); /* expect: stale-dataspace */
}

FAULTY(all_of_a_stale_dataspace, STALE, "transfers 40 elements of /x, but its dataspace has 30")
{
    hid_t set = own_dataset(30);
    hid_t old = H5Dget_space(set);
    H5Dset_extent(set, (hsize_t[]){40});
    H5Dread(set, INT, line(40), old, DEF, buffer); /* expect: stale-dataspace */
}

FAULTY(dataspace_from_before_shrinking, STALE, "the dataset has shrunk to 20")
{
    hid_t set = own_dataset(30);
    hid_t old = part(set, 20, 10);
    H5Dset_extent(set, (hsize_t[]){20});
    H5Dwrite(set, INT, line(10), old, DEF, buffer); /* expect: stale-dataspace */
}

FAULTY(past_even_the_new_extent, OUTSIDE,
       "element 49 of /x, which is 10 past the end of the extent (40)")
{
    hid_t set = own_dataset(30);
    hid_t old = part(set, 40, 10);
    H5Dset_extent(set, (hsize_t[]){40});
    H5Dwrite(set, INT, line(10), old, DEF, buffer); /* expect: selection-outside-extent */
}

CORRECT(old_dataspace_within_both_extents)
{
    hid_t set = own_dataset(30);
    hid_t old = part(set, 20, 10);
    H5Dset_extent(set, (hsize_t[]){40});
    H5Dwrite(set, INT, line(10), old, DEF, buffer);
    H5Sset_extent_simple(old, 1, (hsize_t[]){40}, NULL);
    H5Sselect_hyperslab(old, H5S_SELECT_SET, (hsize_t[]){30}, NULL, (hsize_t[]){10}, NULL);
    H5Dwrite(set, INT, line(10), old, DEF, buffer);
}

FAULTY(empty_rank_keeps_its_memory_selection, COUNTS,
       "rank 2 selects 0 elements of /x, but 10 in memory")
{
    hid_t file = shared_file();
    hid_t set = dataset(file, "x", 20);
    hid_t mine = part(set, (hsize_t)rank * 10, rank < 2 ? 10 : 0);
    H5Dwrite(set, INT, line(10), mine, collective, buffer); /* expect: selection-size-mismatch */
    close_all(file);
}

CORRECT(equal_counts_in_different_shapes)
{
    hid_t set = own_dataset(30);
    H5Dwrite(set, INT, grid(3, 4), part(set, 2, 12), DEF, buffer);
}

/* Selects the elements 2 * (i * step % count), in the order of i. */
static hid_t scattered(hid_t set, hsize_t count, hsize_t step)
{
    const hsize_t one = 1;
    hid_t space = part(set, 0, 0);
    for (hsize_t i = 0; i < count; i++) {
        hsize_t at = 2 * (i * step % count);
        H5Sselect_hyperslab(space, H5S_SELECT_OR, &at, 0, &one, 0); /* expect: slow-selection */
    }
    return space;
}

FAULTY(index_map_read, "warning selection-reordered", "land in another block's place")
{
    hid_t set = own_dataset(202);
    hid_t space = scattered(set, 101, 37);
    H5Dread(set, INT, line(101), space, DEF, buffer); /* expect: selection-reordered */
}

FAULTY(wrap_around, "advice selection-reordered", "2 of them get another block's values")
{
    hid_t set = own_dataset(30);
    hid_t space = part(set, 25, 5);
    H5Sselect_hyperslab(space, H5S_SELECT_OR, (hsize_t[]){0}, NULL, (hsize_t[]){5}, NULL);
    H5Dwrite(set, INT, line(10), space, DEF, buffer); /* expect: selection-reordered */
}

CORRECT(index_map_with_a_buffer_laid_out_alike)
{
    hid_t set = own_dataset(202);
    hid_t space = scattered(set, 101, 37);
    H5Dwrite(set, INT, H5S_ALL, space, DEF, buffer);
    H5Dwrite(set, INT, space, space, DEF, buffer);
}

FAULTY(thousands_of_blocks, "advice slow-selection", "2100 OR-ed blocks, up to 700 in one")
{
    hid_t set = own_dataset(1400);
    H5Dwrite(set, INT, line(700), scattered(set, 700, 1), DEF, buffer);
}

CORRECT(hundreds_of_blocks_used_many_times)
{
    hid_t set = own_dataset(1200);
    hid_t space = scattered(set, 600, 1);
    for (int i = 0; i < 10; i++)
        H5Dwrite(set, INT, line(600), space, DEF, buffer);
}

FAULTY(stale_dataspace_of_a_sibling, STALE, "up to element 39 of /x, but its dataspace has 30")
{
    hid_t set = own_dataset(30);
    hid_t old = part(dataset(set, "/y", 30), 30, 10);
    H5Dset_extent(set, (hsize_t[]){40});
    H5Dwrite(set, INT, line(10), old, DEF, buffer); /* expect: stale-dataspace */
}

FAULTY(all_of_a_dataspace_with_stale_rows, STALE, "its dataspace has 4 x 4")
{
    hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_chunk(creation, 2, (hsize_t[]){2, 2});
    hid_t old = H5Screate_simple(2, (hsize_t[]){4, 4}, (hsize_t[]){4, 8});
    hid_t set = H5Dcreate2(own_dataset(1), "/y", INT, old, DEF, creation, DEF);
    H5Dset_extent(set, (hsize_t[]){4, 8});
    H5Dwrite(set, INT, line(16), old, DEF, buffer); /* expect: stale-dataspace */
}
