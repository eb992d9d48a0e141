#include "summary.h"

#include "support/case.h"

void save_summary(hid_t file, const char *name, hid_t space, const long long *values)
{
    hid_t type = H5T_NATIVE_LLONG;
    hid_t def = H5P_DEFAULT;
    /* Every rank takes part in the creation. Only the write may be left to one of them. */
    hid_t set = H5Dcreate2(file, name, type, space, def, def, def);
    if (case_rank() == 0)
        H5Dwrite(set, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values);
    H5Dclose(set);
}
