#include "probe/hdf5_extents.h"

#include "probe/call.h"
#include "probe/recorder.h"

enum { NULL_EXTENT = 2 }; /* H5S_NULL */

static size_t read_extent(Hid space, Word *dims, Word *limits)
{
    int count = h5.H5Sget_simple_extent_dims(space, dims, limits);
    return count > 0 ? (size_t)count : 0;
}

size_t space_dimensions(Hid space)
{
    return h5.H5Iget_type(space) == H5_ID_DATASPACE ? read_extent(space, NULL, NULL) : 0;
}

/* Returns the number of dimensions, or -1 if there is no extent to speak of. */
static int read_dataset_extent(Hid dataset, Word *dims)
{
    Hid space = h5.H5Iget_type(dataset) == H5_ID_DATASET ? h5.H5Dget_space(dataset) : -1;
    if (space < 0)
        return -1;
    int count = -1;
    if (h5.H5Sget_simple_extent_type(space) != NULL_EXTENT)
        count = (int)read_extent(space, dims, NULL);
    h5.H5Sclose(space);
    return count;
}

size_t dataset_dimensions(Hid dataset)
{
    int count = read_dataset_extent(dataset, NULL);
    return count > 0 ? (size_t)count : 0;
}

void record_space_extent(Hid space)
{
    Word dims[TRACE_MAX_DIMS];
    Word limits[TRACE_MAX_DIMS];
    size_t count = read_extent(space, dims, limits);
    bool is_null = count == 0 && h5.H5Sget_simple_extent_type(space) != 0;
    RECORD_FACT(FACT_SPACE, {.word = (Word)space}, {.word = is_null ? SPACE_NULL : SPACE_SIMPLE},
                words_value(dims, count), words_value(limits, count));
}

void record_dataset_extent(Hid dataset)
{
    Word dims[TRACE_MAX_DIMS];
    int count = read_dataset_extent(dataset, dims);
    if (count >= 0)
        RECORD_FACT(FACT_DATASET, {.word = (Word)dataset}, words_value(dims, (size_t)count));
}
