/* Reads property lists into the forms of trace/properties.h. An invalid list gives no value. */
#ifndef H5CLINIC_PROBE_HDF5_PROPERTIES_H
#define H5CLINIC_PROBE_HDF5_PROPERTIES_H

#include "probe/call.h"
#include "probe/hdf5_api.h"

Value storage_value(Call *call, Hid dcpl, Hid type);
Value access_value(Call *call, Hid fapl);

/* Records the storage of an object that was just opened, if it is a dataset. */
void record_storage(Call *call, Hid object);

#endif
