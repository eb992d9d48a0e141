/* A dataspace kept twice: by HDF5, which is the oracle, and by the model. */
#ifndef H5CLINIC_TESTS_TWIN_SPACE_H
#define H5CLINIC_TESTS_TWIN_SPACE_H

#include <hdf5.h>

#include "model/model.h"

enum {
    TWIN_MAX_DIMS = 3,
    TWIN_MAX_SIDE = 12,
    TWIN_MAX_ELEMENTS = TWIN_MAX_SIDE * TWIN_MAX_SIDE * TWIN_MAX_SIDE
};

typedef struct {
    hid_t id;
    Space space;
    Model *memory;
    GRand *random;
} Twin;

const Extent *random_extent(Model *memory, GRand *random);
Twin twin_new(Model *memory, GRand *random, const Extent *extent);

/* The slab lies within the extent unless `may_leave`. With `stride` 0, each has a random one. */
void twin_select_slab(Twin *twin, SelectOp op, bool may_leave, int stride);
void twin_select_points(Twin *twin, SelectOp op);
void twin_shift(Twin *twin);

/* The offsets of the selected elements within the extent, in the order in which HDF5 takes them. */
GArray *twin_gather(const Twin *twin);

/* From start[], stride[], count[] and block[], end to end. */
static inline Selection slab_link(SelectOp op, const Word *slab, size_t dims)
{
    return (Selection){.kind = SELECT_SLAB,
                       .op = (uint8_t)op,
                       .count = (uint32_t)dims,
                       .numbers = slab,
                       .shape = slab + dims};
}

#endif
