/* The creation properties of a file, group or dataset that change the space which a rank allocates
 * for it, other than those of a DatasetStorage. */
#ifndef H5CLINIC_PROBE_HDF5_SETTINGS_H
#define H5CLINIC_PROBE_HDF5_SETTINGS_H

#include "probe/call.h"

/* Those that differ from this library's defaults, as "H5Pset_userblock(512)"; or no text. */
Value settings_value(Call *creation);

#endif
