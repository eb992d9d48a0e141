#include "probe/hdf5_sample.h"

#include <stdlib.h>
#include <string.h>

#include "probe/hdf5_transfers.h"
#include "probe/hdf5_types.h"
#include "probe/known_types.h"
#include "probe/recorder.h"
#include "trace/properties.h"

/* Small and large writes have a budget each. Past it, a small write leaves a digest, which shows
 * that all ranks wrote the same; a large one its two ends, which is where neighbours overlap. */
enum {
    SMALL_BYTES = 16 << 10,
    SMALL_BUDGET = 1 << 20,
    LARGE_BUDGET = 8 << 20,
    END_BYTES = 128 << 10
};

/* Independent writes of parts of a dataset can be so quick that the queries here would add up. */
enum { QUICK_WRITES_SAMPLED = 4096 };

enum { POINT_SELECTION = 1, ALL_SELECTION = 3 }; /* H5S_sel_type */

static _Atomic int64_t small_left = SMALL_BUDGET, large_left = LARGE_BUDGET;
static _Atomic int64_t quick_writes_left = QUICK_WRITES_SAMPLED;

static bool compares_all(void)
{
    static _Atomic int answer = -1;
    if (answer < 0)
        answer = getenv(TRACE_COMPARE_ALL_VARIABLE) != NULL;
    return answer;
}

static bool can_afford(_Atomic int64_t *left, int64_t cost)
{
    if (*left < cost)
        return compares_all();
    *left -= cost;
    return true;
}

/* `selected` picks the elements out of the buffer, or is 0 if they are packed. */
static unsigned char *copy_run(Call *write, const Part *part, Hid selected, size_t first,
                               size_t count)
{
    size_t element = element_size(part->type);
    unsigned char *copy = call_borrow(write, count * element);
    if (!copy)
        return NULL;
    if (!selected)
        memcpy(copy, (const char *)part->buffer + first * element, count * element);
    else if (h5.H5Dgather(selected, part->buffer, part->type, count * element, copy, NULL, NULL) <
             0)
        return NULL;
    if (!known_type(write, part->type)->is_plain)
        type_normalise(part->type, copy, count, element);
    return copy;
}

/* Small writes always carry their digest, so that one which was kept compares with one that was
 * not. */
static void record_run(Call *write, const Part *part, Hid selected, size_t first, size_t count)
{
    size_t bytes = count * element_size(part->type);
    const unsigned char *copy = copy_run(write, part, selected, first, count);
    bool is_small = bytes <= SMALL_BYTES;
    if (!copy)
        return;
    Word numbers[] = {[SAMPLE_PART] = part->index,
                      [SAMPLE_FIRST] = first,
                      [SAMPLE_ELEMENTS] = count,
                      [SAMPLE_DIGEST] = is_small ? bytes_digest(copy, bytes) : 0};
    bool is_kept = !is_small || can_afford(&small_left, (int64_t)bytes);
    RECORD_FACT(FACT_SAMPLE, known_type(write, part->type)->description,
                words_value(numbers, SAMPLE_NUMBERS), {is_kept ? bytes : 0, copy});
}

static void record_elements(Call *write, const Part *part, Hid selected, bool is_packed)
{
    int64_t element = (int64_t)element_size(part->type);
    int64_t count = h5.H5Sget_select_npoints(selected);
    if (count <= 0 || element == 0 || !part->buffer)
        return;
    int kind = is_packed ? ALL_SELECTION : h5.H5Sget_select_type(selected);
    is_packed = kind == ALL_SELECTION;
    if (count * element <= SMALL_BYTES || can_afford(&large_left, count * element)) {
        record_run(write, part, is_packed ? 0 : selected, 0, (size_t)count);
        return;
    }
    int64_t end = END_BYTES / element;
    is_packed = is_packed ||
                (h5.H5Sget_simple_extent_npoints(selected) == count && kind != POINT_SELECTION);
    if (is_packed && end > 0 && can_afford(&large_left, 2 * end * element)) {
        record_run(write, part, 0, 0, (size_t)end);
        record_run(write, part, 0, (size_t)(count - end), (size_t)end);
    }
}

NOT_INLINED static void record_part(Call *write, Part part)
{
    if (part.memory > H5_LAST_SPECIAL_SPACE) {
        record_elements(write, &part, part.memory, false);
    } else if (part.file > H5_LAST_SPECIAL_SPACE) {
        /* H5S_ALL lays the buffer out like the file; H5S_BLOCK packs it. */
        record_elements(write, &part, part.file, part.memory != H5_DEFAULT);
    } else if (part.file == H5_DEFAULT) {
        Hid whole = h5.H5Dget_space(part.dataset);
        record_elements(write, &part, whole, true);
        h5.H5Sclose(whole);
    }
}

void record_sample(Call *write, bool is_collective)
{
    bool is_quick = !is_collective && call_arg(write, ARG_SPACE) != H5_DEFAULT;
    if (recorder_header->size < 2 || (is_quick && !can_afford(&quick_writes_left, 1)))
        return;
    size_t parts = transfer_parts(write);
    for (size_t i = 0; i < parts; i++)
        record_part(write, transfer_part(write, i));
}

void record_attribute_value(Call *write)
{
    const Word *arg = call_args_from(write, ARG_VALUE_TYPE);
    const KnownType *type = known_type(write, (Hid)arg[0]);
    const void *values = (const void *)arg[1];
    Hid space = h5.H5Aget_space((Hid)call_arg(write, ARG_ID));
    size_t count = (size_t)h5.H5Sget_select_npoints(space);
    h5.H5Sclose(space);
    RECORD_FACT(FACT_VALUE, {.word = type->digest},
                {.word = type->is_plain ? bytes_digest(values, count * type->size)
                                        : values_digest(type->id, values, count)});
}
