#include "rows.h"

#include "support/case.h"

#include <stdlib.h>

/* Owned rows only, as points: one call selects them all, and HDF5 keeps their order. */
static void select_rows(hid_t sel, const Rows *rows)
{
    size_t count = rows->owned * COLUMNS;
    hsize_t *points = case_allocate(count, 2 * sizeof *points);
    for (size_t i = 0; i < count; i++) {
        points[2 * i] = rows->global[i / COLUMNS];
        points[2 * i + 1] = i % COLUMNS;
    }
    if (count > 0)
        H5Sselect_elements(sel, H5S_SELECT_SET, count, points);
    else
        H5Sselect_none(sel);
    free(points);
}

void write_rows(hid_t set, hid_t sel, hid_t xfer, const Rows *rows)
{
    select_rows(sel, rows);
    hsize_t length = (hsize_t)H5Sget_select_npoints(sel);
    hid_t mem = H5Screate_simple(1, &length, NULL);
    hid_t type = H5T_NATIVE_LLONG;
    const long long *data = rows->values;
    H5Dwrite(set, type, mem, sel, xfer, data);
    H5Sclose(mem);
}
