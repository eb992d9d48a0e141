/* Looks inside datatypes. The type must be valid; then none of these queries can fail. */
#ifndef H5CLINIC_PROBE_HDF5_TYPES_H
#define H5CLINIC_PROBE_HDF5_TYPES_H

#include "probe/hdf5_api.h"

/* H5T_class_t */
enum { INTEGER, FLOAT, TIME, STRING, BITFIELD, OPAQUE, COMPOUND, REFERENCE, ENUM, SEQUENCE, ARRAY };
enum { BIG_ENDIAN_ORDER = 1 };

/* Equal for equal types, whatever the order of their members, which HDF5 sorts when it likes. */
uint32_t type_digest(Hid type);

/* Zeroes the bytes that are no part of the values: padding, and what follows a string's end. There
 * are `count` values, `stride` bytes apart. Returns false for a type that holds pointers. */
bool type_blank_padding(Hid type, unsigned char *values, size_t count, size_t stride);

#endif
