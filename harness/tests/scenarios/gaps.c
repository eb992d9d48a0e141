#include "tests/scenarios/scenario.h"

#include <stdlib.h>

#define GAP "warning unwritten-region"

static hid_t write_share(hid_t set, hsize_t spacing, hsize_t length)
{
    hid_t share = part(set, spacing * (hsize_t)rank, length);
    H5Dwrite(set, INT, line(length), share, collective, buffer); // expect: unwritten-region
    return set;
}

FAULTY(remainder_is_dropped, GAP, "none writes elements 99 to 100")
{
    write_share(dataset(shared_file(), "x", 101), 33, 33);
}

FAULTY(remainder_of_blocks_is_dropped, GAP, "none writes elements 1650 to 1669")
{
    write_share(dataset(shared_file(), "x", 1670), 550, 550);
}

FAULTY(every_part_is_one_short, GAP, "leave 3 gaps, the first at element 9")
{
    write_share(dataset(shared_file(), "x", 30), 10, 9);
}

FAULTY(last_column_is_dropped, GAP, "element 9 along dimension 1")
{
    hid_t set = H5Dcreate2(shared_file(), "x", INT, matrix(4, 10), DEF, DEF, DEF);
    for (hsize_t row = 0; row < 4; row++) {
        hid_t share = tile(H5Dget_space(set), row, 3 * (hsize_t)rank, 1, 3);
        H5Dwrite(set, INT, line(3), share, DEF, buffer); // expect: unwritten-region
    }
}

FAULTY(unwritten_half_is_read, "advice unwritten-region", "that no rank writes")
{
    hid_t set = write_share(dataset(shared_file(), "x", 60), 10, 10);
    H5Fflush(set, H5F_SCOPE_GLOBAL);
    H5Dread(set, INT, H5S_ALL, H5S_ALL, DEF, buffer); // expect: unwritten-region
}

CORRECT(room_for_later_steps)
{
    write_share(dataset(shared_file(), "x", 600), 100, 100);
}

CORRECT(room_after_steps_that_are_dealt_out)
{
    hid_t set = dataset(shared_file(), "x", 11);
    for (hsize_t step = (hsize_t)rank; step < 9; step += RANKS)
        write_part(set, step, 1, DEF);
}

FAULTY(remainder_of_a_strided_share_is_dropped, GAP, "none writes elements 9 to 10")
{
    hid_t set = dataset(shared_file(), "x", 11);
    hid_t share = H5Dget_space(set);
    hsize_t count = 11 / RANKS;
    H5Sselect_hyperslab(share, H5S_SELECT_SET, &(hsize_t){(hsize_t)rank}, &(hsize_t){RANKS}, &count,
                        NULL);
    H5Dwrite(set, INT, line(count), share, collective, buffer); // expect: unwritten-region
}

CORRECT(slots_filled_to_different_lengths)
{
    write_share(dataset(shared_file(), "x", 36), 12, 10 + (hsize_t)rank);
}

CORRECT(border_on_both_sides)
{
    write_part(dataset(shared_file(), "x", 32), 1 + 10 * (hsize_t)rank, 10, collective);
}

CORRECT(remainder_has_a_fill_value)
{
    hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_fill_value(creation, INT, &(int){-1});
    write_share(H5Dcreate2(shared_file(), "x", INT, line(101), DEF, creation, DEF), 33, 33);
}

static void write_remainder_later(const char *name)
{
    hid_t file = shared_file();
    write_share(dataset(file, "x", 101), 33, 33);
    H5Lcreate_hard(file, "x", file, "alias", DEF, DEF);
    close_all(file);
    if (rank == 1)
        write_part(H5Dopen2(H5Fopen("shared.h5", H5F_ACC_RDWR, DEF), name, DEF), 99, 2, DEF);
}

CORRECT(remainder_is_written_after_reopening)
{
    write_remainder_later("x");
}

CORRECT(remainder_is_written_under_another_name)
{
    write_remainder_later("alias");
}

FAULTY(program_notices_the_gap_itself, GAP, "fail: the program failed")
{
    hid_t file = shared_file();
    write_share(dataset(file, "x", 101), 33, 33);
    close_all(file);
    barrier();
    MPI_Abort(MPI_COMM_WORLD, 1);
}

CORRECT(uneven_parts_in_an_extent_that_is_rounded_up)
{
    write_part(dataset(shared_file(), "x", 1024), rank == 0 ? 0 : 22 + 333 * (hsize_t)rank,
               rank == 0 ? 355 : 333 + (rank == 2), collective);
}

FAULTY(one_row_each_and_two_left_over, GAP, "elements 3 to 4 along dimension 0")
{
    hid_t set = H5Dcreate2(shared_file(), "x", INT, matrix(5, 10), DEF, DEF, DEF);
    hid_t row = tile(H5Dget_space(set), (hsize_t)rank, 0, 1, 10);
    H5Dwrite(set, INT, line(10), row, collective, buffer); // expect: unwritten-region
}

FAULTY(program_skips_its_exit_handlers, GAP, "none writes elements 99 to 100")
{
    hid_t file = shared_file();
    write_share(dataset(file, "x", 101), 33, 33);
    close_all(file);
    MPI_Finalize();
    _Exit(0);
}
