#include "tests/scenarios/scenario.h"

#include <stdlib.h>

CORRECT(one_dataset_under_other_names)
{
    hid_t file = shared_file();
    hid_t set = dataset(file, "new", 30);
    H5Lmove(file, "new", file, "x", DEF, DEF);
    H5Lcreate_soft("/x", file, "latest", DEF, DEF);
    if (rank > 0)
        set = H5Dopen2(file, rank == 1 ? "x" : "latest", DEF);
    write_part(set, 10 * (hsize_t)rank, 10, collective);
}

FAULTY(one_batch_more_before_the_next_dataset, "error collective-skipped",
       "rank 1 calls H5Dwrite for /a")
{
    hid_t file = shared_file();
    hid_t first = dataset(file, "a", 100);
    hid_t second = dataset(file, "b", 30);
    for (hsize_t batch = 0; batch < (rank == 1 ? 3U : 2U); batch++) {
        hid_t own = part(first, 30 * (hsize_t)rank + 10 * batch, 10);
        H5Dwrite(first, INT, line(10), own, collective, buffer); // expect: collective-skipped
    }
    write_part(second, 10 * (hsize_t)rank, 10, collective);
}

FAULTY(one_rank_exits_before_a_write, "error collective-skipped", "rank 2 has called exit")
{
    hid_t set = dataset(shared_file(), "x", 30);
    hid_t own = part(set, 10 * (hsize_t)rank, 10);
    if (rank == 2)
        exit(1);
    H5Dwrite(set, INT, line(10), own, collective, buffer); // expect: collective-skipped
}

static void write_own_element_of_compact(void)
{
    hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_layout(creation, H5D_COMPACT);
    hid_t set = H5Dcreate2(shared_file(), "x", INT, line(RANKS), DEF, creation, DEF);
    hid_t own = part(set, (hsize_t)rank, 1);
    H5Dwrite(set, INT, line(1), own, DEF, buffer); // expect: collective-mismatch
    H5Aopen(set, "missing", DEF);                  /* a later failure has to fold under it */
}

FAULTY(own_element_of_a_compact_dataset, "error collective-mismatch", "/x is compact")
{
    write_own_element_of_compact();
}

FAULTY(the_same_after_one_sided_communication, "error collective-mismatch", "/x is compact")
{
    MPI_Win window = MPI_WIN_NULL;
    MPI_Win_create(buffer, sizeof buffer, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_free(&window);
    write_own_element_of_compact();
}

FAULTY(one_rank_tracks_the_order_of_links, "error collective-mismatch",
       "H5Pset_link_creation_order(3) on rank 0; the default on ranks 1-2")
{
    hid_t creation = H5Pcreate(H5P_GROUP_CREATE);
    H5Pset_link_creation_order(creation, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED);
    hid_t own = rank == 0 ? creation : DEF;
    hid_t group = H5Gcreate2(shared_file(), "g", DEF, own, DEF); // expect: collective-mismatch
    write_part(dataset(group, "x", 30), 10 * (hsize_t)rank, 10, collective);
}

FAULTY(one_rank_asks_for_a_user_block, "error collective-mismatch",
       "H5Pset_userblock(512) on rank 0")
{
    hid_t creation = H5Pcreate(H5P_FILE_CREATE);
    H5Pset_userblock(creation, rank == 0 ? 512 : 0);
    hid_t access = mpio_access(MPI_COMM_WORLD);
    hid_t file = H5Fcreate("a.h5", H5F_ACC_TRUNC, creation, access); // expect: collective-mismatch
    write_part(dataset(file, "x", 30), 10 * (hsize_t)rank, 10, collective);
}

FAULTY(one_rank_keeps_no_times, "error collective-mismatch", "H5Pset_obj_track_times(")
{
    hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_obj_track_times(creation, rank > 0);
    H5Dcreate2(shared_file(), "x", INT, line(3), DEF, creation, DEF); // expect: collective-mismatch
}

CORRECT(untouched_creation_lists_are_the_default)
{
    hid_t file = H5Fcreate("a.h5", H5F_ACC_TRUNC, rank == 0 ? H5Pcreate(H5P_FILE_CREATE) : DEF,
                           mpio_access(MPI_COMM_WORLD));
    H5Gcreate2(file, "g", DEF, rank == 1 ? H5Pcreate(H5P_GROUP_CREATE) : DEF, DEF);
    H5Dcreate2(file, "x", INT, line(3), DEF, rank == 2 ? H5Pcreate(H5P_DATASET_CREATE) : DEF, DEF);
    close_all(file);
}

FAULTY(first_of_two_fields_is_skipped, "error collective-skipped", "for /a, which is collective")
{
    hid_t file = shared_file();
    hid_t first = dataset(file, "a", 20);
    hid_t second = dataset(file, "b", 3000);
    hid_t own = part(first, 10 * (hsize_t)rank, 10);
    if (rank < 2)
        H5Dwrite(first, INT, line(10), own, collective, buffer); // expect: collective-skipped
    write_part(second, 1000 * (hsize_t)rank, 1000, collective);
}
