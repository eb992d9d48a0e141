#ifndef CASES_OVERLAPPING_SLABS_ROWS_H
#define CASES_OVERLAPPING_SLABS_ROWS_H

#include <hdf5.h>

enum { COLUMNS = 3 };

/* A rank's part of the matrix: first the rows that it owns, then copies of a neighbour's. */
typedef struct {
    size_t owned;
    size_t held;       /* owned rows and copies together */
    hsize_t *global;   /* for each local row, its row in the matrix; in no particular order */
    long long *values; /* held x COLUMNS, in local order */
} Rows;

/* Defined by each variant: one collective write. `sel` is the dataspace to select in. */
void write_rows(hid_t set, hid_t sel, hid_t xfer, const Rows *rows);

#endif
