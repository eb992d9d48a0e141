#include "support/restart.h"

void read_share(hid_t dataset, hid_t transfer, const Share *share, long long *values)
{
    hid_t type = H5T_NATIVE_LLONG;
    hid_t space = H5Dget_space(dataset);
    /* Only the blocks that exist, which may be none, and then the short one at the end. */
    hsize_t blocks = share->whole_blocks;
    H5Sselect_hyperslab(space, H5S_SELECT_SET, &share->start, &share->stride, &blocks,
                        &share->block);
    if (share->tail_length > 0)
        H5Sselect_hyperslab(space, H5S_SELECT_OR, &share->tail_start, NULL, &share->tail_length,
                            NULL);

    hsize_t length = (hsize_t)H5Sget_select_npoints(space);
    hid_t memory = H5Screate_simple(1, &length, NULL);
    H5Dread(dataset, type, memory, space, transfer, values);
    H5Sclose(memory);
    H5Sclose(space);
}
