#include "hosts.h"

#include "support/case.h"

static hid_t create_dataset(hid_t file, const char *name, hid_t type, hid_t space)
{
    hid_t def = H5P_DEFAULT;
    return H5Dcreate2(file, name, type, space, def, def, def);
}

void save_host(hid_t file, hid_t type, hid_t space, const char *host)
{
    /* Creation is collective: every rank creates every dataset, and writes only to its own. */
    for (int owner = 0; owner < case_rank_count(); owner++) {
        hid_t dataset = create_dataset(file, dataset_name(owner).text, type, space);
        if (owner == case_rank())
            H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, host);
        H5Dclose(dataset);
    }
}
