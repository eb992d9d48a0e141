#include "support/parallel.h"

#include <mpi.h>

static hid_t mpio_access(void)
{
    hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fapl_mpio(access, MPI_COMM_WORLD, MPI_INFO_NULL);
    return access;
}

hid_t parallel_create(const char *path)
{
    hid_t access = mpio_access();
    hid_t file = H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, access);
    H5Pclose(access);
    return file;
}

hid_t parallel_open(const char *path, unsigned flags)
{
    hid_t access = mpio_access();
    hid_t file = H5Fopen(path, flags, access);
    H5Pclose(access);
    return file;
}

hid_t collective_transfer(void)
{
    hid_t transfer = H5Pcreate(H5P_DATASET_XFER);
    H5Pset_dxpl_mpio(transfer, H5FD_MPIO_COLLECTIVE);
    return transfer;
}
