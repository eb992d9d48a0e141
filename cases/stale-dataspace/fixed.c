#include "support/restart.h"

void read_share(hid_t dataset, hid_t transfer, const Share *share, long long *values)
{
    hid_t type = H5T_NATIVE_LLONG;
    hsize_t padded_length = share_padded_length(share);
    H5Dset_extent(dataset, &padded_length);
    /* A dataspace is a copy of the extent, so take it once the dataset has grown. */
    hid_t space = H5Dget_space(dataset);

    H5Sselect_hyperslab(space, H5S_SELECT_SET, &share->start, &share->stride, &share->rounds,
                        &share->block);
    hsize_t length = share->rounds * share->block;
    hid_t memory = H5Screate_simple(1, &length, NULL);
    H5Dread(dataset, type, memory, space, transfer, values);
    H5Sclose(memory);
    H5Sclose(space);
}
