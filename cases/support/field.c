#include "support/field.h"

#include "support/case.h"
#include "support/parallel.h"
#include "support/readback.h"

#include <stdlib.h>

hsize_t field_length(void)
{
    return case_parameter("elements");
}

void field_save_in_file(Slab slab, FileWriter *writer)
{
    hid_t file = parallel_create(RESULTS);
    writer(file, &slab);
    H5Fclose(file);
    free(slab.values);
}

void field_save_in_dataset(Slab slab, hid_t creation, SlabWriter *writer)
{
    hid_t file = parallel_create(RESULTS);
    hid_t dataset = slab_dataset(file, FIELD, slab.total, creation);
    hid_t transfer = collective_transfer();
    writer(dataset, transfer, &slab);
    H5Pclose(transfer);
    H5Dclose(dataset);
    H5Fclose(file);
    free(slab.values);
}

void field_save_selected(hsize_t length, void (*select)(hid_t space))
{
    long long *values = slab_between(length, 0, length).values;
    hid_t file = parallel_create(RESULTS);
    hid_t dataset = slab_dataset(file, FIELD, length, H5P_DEFAULT);
    hid_t space = H5Dget_space(dataset);
    select(space);
    hid_t transfer = collective_transfer();
    H5Dwrite(dataset, H5T_NATIVE_LLONG, space, space, transfer, values);
    H5Pclose(transfer);
    H5Sclose(space);
    H5Dclose(dataset);
    H5Fclose(file);
    free(values);
}

bool field_verify_named(const char *name)
{
    return verify_numbered(RESULTS, name, field_length(), 0);
}

bool field_verify(void)
{
    return field_verify_named(FIELD);
}
