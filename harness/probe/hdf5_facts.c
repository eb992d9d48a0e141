/* After an HDF5 call, records what its arguments do not show. */
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "probe/clock.h"
#include "probe/hdf5.h"
#include "probe/hdf5_extents.h"
#include "probe/hdf5_properties.h"
#include "probe/hdf5_sample.h"
#include "probe/hdf5_transfers.h"
#include "probe/recorder.h"
#include "trace/properties.h"

enum { WALK_UPWARD = 0, ERROR_TEXT_BYTES = PATH_MAX + 400 };

/* Walking upward starts at the place where the error was first detected. */
static int keep_first_description(unsigned position, const H5Error *error, void *text)
{
    if (position == 0 && error->description)
        snprintf(text, ERROR_TEXT_BYTES, "%s", error->description);
    return 0;
}

/* The error stack is set aside for the queries, and then put back for the program. */
NOT_INLINED static void record_failure(const Call *call)
{
    char text[ERROR_TEXT_BYTES] = "";
    h5.H5Ewalk2(H5_DEFAULT, WALK_UPWARD, keep_first_description, text);
    Hid errors = h5.H5Eget_current_stack();
    RECORD_FACT(FACT_ERROR, text_value(text), {.word = hdf5_prints_errors()});
    if (call_is_transfer(call->id))
        record_fallback(call);
    h5.H5Eset_current_stack(errors);
}

/* The real path that a missing file would have. */
static bool resolve_missing(const char *name, char path[PATH_MAX])
{
    char folder[PATH_MAX];
    const char *slash = strrchr(name, '/');
    const char *base = slash ? slash + 1 : name;
    snprintf(folder, sizeof folder, "%.*s.", (int)(base - name), name);
    if (!realpath(folder, path))
        return false;
    size_t length = path[1] ? strlen(path) : 0;
    return snprintf(path + length, PATH_MAX - length, "/%s", base) < (int)(PATH_MAX - length);
}

NOT_INLINED static void record_file(const Call *call)
{
    const char *name = (const char *)call_arg(call, ARG_NAME);
    char path[PATH_MAX];
    struct statx file = {0};
    bool exists = name && realpath(name, path) &&
                  statx(AT_FDCWD, path, 0, STATX_INO | STATX_SIZE | STATX_BTIME, &file) == 0;
    bool has_path = exists || (name && resolve_missing(name, path));
    Word born = (Word)file.stx_btime.tv_sec * 1000000000 + file.stx_btime.tv_nsec;
    RECORD_FACT(FACT_FILE, text_value(has_path ? path : NULL),
                {.word = (Word)(exists ? FILE_EXISTS : FILE_IS_MISSING)}, {.word = file.stx_ino},
                {.word = file.stx_mask & STATX_BTIME ? born : 0}, {.word = file.stx_size},
                {.word = (Word)nanoseconds_on(CLOCK_MONOTONIC)});
}

static void record_outcome(CallId id, Call *call)
{
    switch (call_table[id].effect) {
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
        record_created_extent(call->result, (Hid)call_arg(call, ARG_SPACE));
        if (!(call_table[id].flags & CREATES))
            record_storage(call, call->result);
        break;
    case EFFECT_SET_EXTENT:
    case EFFECT_REFRESH:
        record_dataset_extent((Hid)call_arg(call, ARG_ID));
        break;
    case EFFECT_WRITE:
        record_sample(call, record_fallback(call));
        break;
    case EFFECT_READ:
        record_fallback(call);
        break;
    case EFFECT_WRITE_ATTRIBUTE:
        record_attribute_value(call);
        break;
    default:
        break;
    }
}

void hdf5_after(CallId id, Call *call)
{
    if (SELDOM(call->failed))
        record_failure(call);
    else
        record_outcome(id, call);
    if (call_table[id].effect == EFFECT_OPEN_FILE)
        record_file(call);
}
