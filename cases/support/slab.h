/* A 1-D array of numbered values (see readback.h), of which each rank holds one stretch. */
#ifndef CASES_SUPPORT_SLAB_H
#define CASES_SUPPORT_SLAB_H

#include <hdf5.h>

typedef struct {
    hsize_t total;     /* the length of the whole array */
    hsize_t start;     /* of this rank's stretch */
    hsize_t length;    /* may be 0 */
    long long *values; /* `length` of them, for free() */
} Slab;

Slab slab_between(hsize_t total, hsize_t start, hsize_t end);

/* Part number `part` of `parts`, whose lengths differ by one at most. */
Slab slab_part(hsize_t total, int part, int parts);

/* This rank's slab, when all ranks hold about the same. */
Slab slab_even(hsize_t total);

/* The same, when rank r holds about r + 1 times what rank 0 holds. */
Slab slab_uneven(hsize_t total);

/* The same, when the last rank also holds the remainder. Skips the run if there is none. */
Slab slab_with_remainder_last(hsize_t total);

/* The same, when `empty_rank` holds nothing. */
Slab slab_except(hsize_t total, int empty_rank);

/* Dataspaces for a transfer of the slab. The caller closes them. */
hid_t slab_in_file(hid_t dataset, const Slab *slab);
hid_t slab_in_memory(const Slab *slab);

/* Creates a dataset for an array of `total` values. The caller closes it. */
hid_t slab_dataset(hid_t location, const char *name, hsize_t total, hid_t creation);

void slab_write(hid_t dataset, hid_t transfer, const Slab *slab);
void slab_write_collectively(hid_t dataset, const Slab *slab);

/* Creates a contiguous dataset, writes the slab collectively and closes the dataset. */
void slab_save(hid_t location, const char *name, const Slab *slab);

#endif
