#include "tiles.h"

hid_t create_matrix(hid_t file, const char *name, hid_t space, hid_t dcpl, const Tile *tile)
{
    hid_t type = H5T_NATIVE_LLONG;
    hid_t def = H5P_DEFAULT;
    /* Each rank asks for chunks in the shape of its own tile. */
    H5Pset_chunk(dcpl, 2, tile->shape);
    return H5Dcreate2(file, name, type, space, def, dcpl, def); /* expect: collective-mismatch */
}
