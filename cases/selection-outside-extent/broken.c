#include "support/restart.h"

void read_share(hid_t dataset, hid_t transfer, const Share *share, long long *values)
{
    hid_t type = H5T_NATIVE_LLONG;
    hid_t space = H5Dget_space(dataset);
    /* A whole block in every round, whether or not the array reaches that far. */
    hsize_t blocks = share->rounds;
    H5Sselect_hyperslab(space, H5S_SELECT_SET, &share->start, &share->stride, &blocks,
                        &share->block);

    hsize_t length = (hsize_t)H5Sget_select_npoints(space);
    hid_t memory = H5Screate_simple(1, &length, NULL);
    H5Dread(dataset, type, memory, space, transfer, values); /* expect: selection-outside-extent */
    H5Sclose(memory);
    H5Sclose(space);
}
