#ifndef CASES_IRREGULAR_SLABS_TILES_H
#define CASES_IRREGULAR_SLABS_TILES_H

#include <hdf5.h>

/* The rectangle of the matrix that one rank writes, as rows and columns. */
typedef struct {
    hsize_t start[2];
    hsize_t shape[2];
    hsize_t cell[2]; /* the same on all ranks: every tile is made of whole cells */
} Tile;

/* Defined by each variant: sets a chunk shape in `dcpl` and creates the dataset. */
hid_t create_matrix(hid_t file, const char *name, hid_t space, hid_t dcpl, const Tile *tile);

#endif
