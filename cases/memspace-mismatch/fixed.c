#include "support/restart.h"

void read_share(hid_t dataset, hid_t transfer, const Share *share, long long *values)
{
    hid_t type = H5T_NATIVE_LLONG;
    hid_t space = H5Dget_space(dataset);
    share_select(space, share);

    /* Counted from the file selection, so that the two cannot disagree. */
    hsize_t length = (hsize_t)H5Sget_select_npoints(space);
    hid_t memory = H5Screate_simple(1, &length, NULL);
    H5Dread(dataset, type, memory, space, transfer, values);
    H5Sclose(memory);
    H5Sclose(space);
}
