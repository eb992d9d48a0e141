#ifndef CASES_RANK0_ONLY_CREATE_SUMMARY_H
#define CASES_RANK0_ONLY_CREATE_SUMMARY_H

#include <hdf5.h>

/* Defined by each variant, and called by all ranks. Only rank 0 has `values`. */
void save_summary(hid_t file, const char *name, hid_t space, const long long *values);

#endif
