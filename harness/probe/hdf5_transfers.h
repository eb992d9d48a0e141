/* The arguments of reads and writes, of one dataset or of several. */
#ifndef H5CLINIC_PROBE_HDF5_TRANSFERS_H
#define H5CLINIC_PROBE_HDF5_TRANSFERS_H

#include "probe/call.h"
#include "probe/hdf5_api.h"

/* What a transfer does with one dataset. */
typedef struct {
    size_t index;
    Hid dataset, type, memory, file;
    const void *buffer;
} Part;

size_t transfer_parts(const Call *transfer);
Part transfer_part(const Call *transfer, size_t index);
Value parts_value(Call *transfer);

/* 0 if it is no datatype. */
size_t element_size(Hid type);

/* Records why a collective transfer ran independently, if it did. Returns whether it was
 * meant to be collective. */
bool record_fallback(const Call *transfer);

/* Is told of every call before it runs, since some change what is remembered here. */
void transfers_note_call(CallId id);

#endif
