#include "support/restart.h"

#include "support/case.h"

void read_share(hid_t dataset, hid_t transfer, const Share *share, long long *values)
{
    hid_t type = H5T_NATIVE_LLONG;
    hid_t space = H5Dget_space(dataset);
    share_select(space, share);

    /* An even split of the array, which is not what dealing out blocks gives. */
    hsize_t length = share->array_length / (hsize_t)case_rank_count();
    hid_t memory = H5Screate_simple(1, &length, NULL);
    H5Dread(dataset, type, memory, space, transfer, values); /* expect: selection-size-mismatch */
    H5Sclose(memory);
    H5Sclose(space);
}
