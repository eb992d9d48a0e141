#include "hosts.h"

#include "support/case.h"

static hid_t create_dataset(hid_t file, const char *name, hid_t type, hid_t space)
{
    hid_t def = H5P_DEFAULT;
    return H5Dcreate2(file, name, type, space, def, def, def); /* expect: collective-mismatch */
}

void save_host(hid_t file, hid_t type, hid_t space, const char *host)
{
    hid_t dataset = create_dataset(file, dataset_name(case_rank()).text, type, space);
    H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, host);
    H5Dclose(dataset);
}
