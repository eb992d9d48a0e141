#include "tests/scenarios/scenario.h"

#define RACE "error unsynchronized-read"
#define UNFLUSHED "advice unsynchronized-read"

static hid_t written(hid_t set, hid_t transfer)
{
    write_part(set, 10 * (hsize_t)rank, 10, transfer);
    return set;
}

static void read_next_door(hid_t set, hid_t transfer)
{
    hid_t cell = part(set, 10 * (hsize_t)((rank + 1) % RANKS), 1);
    H5Dread(set, INT, line(1), cell, transfer, buffer); // expect: unsynchronized-read
}

static hid_t field(void)
{
    return dataset(shared_file(), "x", 30);
}

FAULTY(neighbour_is_read_at_once, RACE, "nothing orders the two calls")
{
    read_next_door(written(field(), DEF), DEF);
}

FAULTY(neighbour_is_read_after_a_collective_write, RACE, "nothing orders the two calls")
{
    read_next_door(written(field(), collective), DEF);
}

FAULTY(next_step_overwrites_what_is_being_read, RACE, "nothing orders the two calls")
{
    hid_t set = written(field(), DEF);
    H5Fflush(set, H5F_SCOPE_GLOBAL);
    read_next_door(set, DEF);
    written(set, DEF);
}

FAULTY(neighbour_is_read_after_a_barrier, UNFLUSHED, "with no flush between")
{
    hid_t set = written(field(), DEF);
    barrier();
    read_next_door(set, DEF);
}

FAULTY(neighbour_is_read_collectively, UNFLUSHED, "with no flush between")
{
    read_next_door(written(field(), collective), collective);
}

CORRECT(neighbour_is_read_after_a_flush)
{
    hid_t set = written(field(), DEF);
    H5Fflush(set, H5F_SCOPE_GLOBAL);
    read_next_door(set, DEF);
}

CORRECT(neighbour_is_read_in_atomic_mode)
{
    hid_t file = shared_file();
    H5Fset_mpi_atomicity(file, true);
    hid_t set = written(dataset(file, "x", 30), DEF);
    barrier();
    read_next_door(set, DEF);
}

CORRECT(own_part_is_read_back)
{
    read_part(written(field(), DEF), 10 * (hsize_t)rank, 10, DEF);
}

CORRECT(neighbour_is_read_before_it_is_told_to_write)
{
    hid_t set = written(field(), DEF);
    H5Fflush(set, H5F_SCOPE_GLOBAL);
    if (rank == 0) {
        read_next_door(set, DEF);
        notify(1);
    } else if (rank == 1) {
        wait_for(0);
        written(set, DEF);
    }
}

FAULTY(shared_cells_and_an_empty_read, "advice overlapping-writes", "the values are equal")
{
    hid_t set = dataset(shared_file(), "x", 4 * RANKS + 1);
    hid_t own = part(set, 4 * (hsize_t)rank, 5);
    H5Dwrite(set, INT, line(5), own, DEF, (int[5]){0}); // expect: overlapping-writes
    H5Sselect_none(own);
    H5Dread(set, INT, own, own, DEF, buffer);
}
