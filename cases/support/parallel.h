/* One file shared by all ranks through MPI-IO. The caller closes what these return. */
#ifndef CASES_SUPPORT_PARALLEL_H
#define CASES_SUPPORT_PARALLEL_H

#include <hdf5.h>

hid_t parallel_create(const char *path);
hid_t parallel_open(const char *path, unsigned flags);

/* A transfer property list that asks for collective I/O. */
hid_t collective_transfer(void);

#endif
