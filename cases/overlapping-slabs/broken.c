#include "rows.h"

/* One hyperslab for every row held, copies included, in the order of the map. */
static void select_rows(hid_t sel, const Rows *rows)
{
    const hsize_t row[] = {1, COLUMNS};
    H5Sselect_none(sel);
    for (size_t i = 0; i < rows->held; i++) {
        const hsize_t at[] = {rows->global[i], 0};
        H5Sselect_hyperslab(sel, H5S_SELECT_OR, at, NULL, row, NULL); /* expect: slow-selection */
    }
}

void write_rows(hid_t set, hid_t sel, hid_t xfer, const Rows *rows)
{
    select_rows(sel, rows);
    hsize_t length = (hsize_t)H5Sget_select_npoints(sel);
    hid_t mem = H5Screate_simple(1, &length, NULL);
    hid_t type = H5T_NATIVE_LLONG;
    const long long *data = rows->values;
    H5Dwrite(set, type, mem, sel, xfer, data); /* expect: overlapping-writes, selection-reordered */
    H5Sclose(mem);
}
