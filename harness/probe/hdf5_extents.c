#include "probe/hdf5_extents.h"

#include <string.h>

#include "probe/call.h"
#include "probe/recorder.h"

enum { NULL_EXTENT = 2 }; /* H5S_NULL */

static size_t read_extent(Hid space, Word *dims, Word *limits)
{
    int count = h5.H5Sget_simple_extent_dims(space, dims, limits);
    return count > 0 ? (size_t)count : 0;
}

/* Asking HDF5 would cost more than recording the selection. An entry is one word, so that threads
 * need no lock: the identifier, XOR the number of dimensions in the bits that chose the entry. */
enum { KNOWN_SPACES = 64 };
_Static_assert((int)TRACE_MAX_DIMS < KNOWN_SPACES, "the number of dimensions fits in those bits");
static Word known_spaces[KNOWN_SPACES];

static size_t remember_dimensions(Hid space, size_t count)
{
    __atomic_store_n(&known_spaces[(Word)space % KNOWN_SPACES], (Word)space ^ count,
                     __ATOMIC_RELAXED);
    return count;
}

void spaces_forget(void)
{
    memset(known_spaces, 0, sizeof known_spaces);
}

size_t space_dimensions(Hid space)
{
    Word count =
        __atomic_load_n(&known_spaces[(Word)space % KNOWN_SPACES], __ATOMIC_RELAXED) ^ (Word)space;
    if (!SELDOM(space < KNOWN_SPACES || count > TRACE_MAX_DIMS))
        return count;
    if (h5.H5Iget_type(space) != H5_ID_DATASPACE)
        return 0;
    return remember_dimensions(space, read_extent(space, NULL, NULL));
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
    size_t count = remember_dimensions(space, read_extent(space, dims, limits));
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

void record_created_extent(Hid dataset, Hid space)
{
    Word dims[TRACE_MAX_DIMS];
    size_t count = space ? read_extent(space, dims, NULL) : 0;
    if (count > 0)
        RECORD_FACT(FACT_DATASET, {.word = (Word)dataset}, words_value(dims, count));
    else
        record_dataset_extent(dataset);
}
