/* The HDF5 side of a recorded call. */
#ifndef H5CLINIC_PROBE_HDF5_H
#define H5CLINIC_PROBE_HDF5_H

#include "probe/call.h"

void hdf5_before(CallId id, Call *call); /* fills in call->values */
void hdf5_read_result(CallId id, Call *call, Word returned);
void hdf5_after(CallId id, Call *call); /* records facts */

#endif
