/* After an HDF5 call, records what its arguments do not show. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "probe/hdf5.h"
#include "probe/hdf5_extents.h"
#include "probe/hdf5_sample.h"
#include "probe/recorder.h"

enum { ACCESS_READ_WRITE = 0x1, ACCESS_SWMR = 0x20 | 0x40, CLOSE_STRONG = 3, WALK_UPWARD = 0 };
enum { ERROR_TEXT_BYTES = 400 };

/* Walking upward starts at the place where the error was first detected. */
static int keep_first_description(unsigned position, const H5Error *error, void *text)
{
    if (position == 0 && error->description)
        snprintf(text, ERROR_TEXT_BYTES, "%s", error->description);
    return 0;
}

static void record_error(void)
{
    char text[ERROR_TEXT_BYTES] = "";
    h5.H5Ewalk2(H5_DEFAULT, WALK_UPWARD, keep_first_description, text);
    RECORD_FACT(FACT_ERROR, text_value(text), {.word = hdf5_prints_errors()});
}

static Word with_access_properties(Word mode, Hid fapl)
{
    if (fapl == H5_DEFAULT)
        return mode;
    Hush hush = hdf5_hush();
    int degree = 0;
    unsigned backing_store = 0; /* zeroed, as the library may store a bool or an unsigned */
    if (h5.H5Pget_fclose_degree(fapl, &degree) >= 0 && degree == CLOSE_STRONG)
        mode |= FILE_CLOSES_OBJECTS;
    if (h5.H5Pget_fapl_core(fapl, NULL, &backing_store) >= 0 && !backing_store)
        mode &= ~(Word)FILE_WRITABLE;
    hdf5_unhush(&hush);
    return mode;
}

static void record_file(const Call *call)
{
    const char *name = (const char *)call_arg(call, ARG_NAME);
    Word access = call_arg(call, ARG_MODE);
    Word mode = access & ACCESS_SWMR ? FILE_SWMR : 0;
    if (call->info->flags & CREATES || access & ACCESS_READ_WRITE)
        mode |= FILE_WRITABLE;
    if (!call->failed)
        mode = with_access_properties(mode, (Hid)call_arg(call, ARG_FAPL));

    char path[PATH_MAX];
    struct stat file = {0};
    bool exists = name && realpath(name, path) && stat(path, &file) == 0;
    RECORD_FACT(FACT_FILE, text_value(exists ? path : NULL), {.word = mode}, {.word = file.st_ino});
}

static void record_outcome(Call *call)
{
    switch (call->info->effect) {
    case EFFECT_NEW_SPACE:
    case EFFECT_DATASET_SPACE:
    case EFFECT_COPY_SPACE:
        record_space_extent(call->result);
        break;
    case EFFECT_RESHAPE_SPACE:
    case EFFECT_REPLACE_SPACE:
        record_space_extent((Hid)call_arg(call, ARG_SPACE));
        break;
    case EFFECT_OPEN_OBJECT:
    case EFFECT_OPEN_DATASET:
        record_dataset_extent(call->result);
        break;
    case EFFECT_SET_EXTENT:
    case EFFECT_REFRESH:
        record_dataset_extent((Hid)call_arg(call, ARG_ID));
        break;
    case EFFECT_WRITE:
        record_sample(call);
        break;
    default:
        break;
    }
}

void hdf5_after(Call *call)
{
    if (call->failed)
        record_error();
    else
        record_outcome(call);
    if (call->info->effect == EFFECT_OPEN_FILE)
        record_file(call);
}
