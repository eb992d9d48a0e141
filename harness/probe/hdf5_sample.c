#include "probe/hdf5_sample.h"

#include <stdlib.h>
#include <string.h>

#include "probe/hdf5_describe.h"
#include "probe/hdf5_types.h"
#include "probe/recorder.h"

/* A write is kept whole or not at all. Each also costs a fixed amount, kept or not, which ends the
 * sampling of a loop of tiny writes before its queries add up. */
enum { BUDGET = 8 << 20, FIXED_COST = 2 << 10 };

static _Atomic int64_t spent;

static bool compares_all(void)
{
    static _Atomic int answer = -1;
    if (answer < 0)
        answer = getenv(TRACE_COMPARE_ALL_VARIABLE) != NULL;
    return answer;
}

static bool can_afford(int64_t bytes)
{
    if (!compares_all() && spent + bytes > BUDGET)
        return false;
    spent += bytes;
    return true;
}

/* `selected` picks the written elements out of the buffer; if it is packed, it only counts them. */
static void record_elements(Call *write, Hid selected, bool is_packed)
{
    Hid type = (Hid)call_arg(write, ARG_MEMORY_TYPE);
    const void *values = (const void *)call_arg(write, ARG_BUFFER);
    size_t element = h5.H5Tget_size(type);
    int64_t bytes = h5.H5Sget_select_npoints(selected) * (int64_t)element;
    unsigned char *copy =
        bytes > 0 && values && can_afford(bytes) ? call_borrow(write, (size_t)bytes) : NULL;
    if (!copy)
        return;
    if (is_packed)
        memcpy(copy, values, (size_t)bytes);
    else if (h5.H5Dgather(selected, values, type, (size_t)bytes, copy, NULL, NULL) < 0)
        return;
    if (type_blank_padding(type, copy, (size_t)bytes / element, element))
        RECORD_FACT(FACT_SAMPLE, describe_type(write, type), {.word = element},
                    {(Word)bytes, copy});
}

void record_sample(Call *write)
{
    if (!can_afford(FIXED_COST))
        return;
    Hid memory = (Hid)call_arg(write, ARG_MEMORY_SPACE);
    Hid file = (Hid)call_arg(write, ARG_SPACE);
    if (memory > H5_LAST_SPECIAL_SPACE) {
        record_elements(write, memory, false);
    } else if (file > H5_LAST_SPECIAL_SPACE) {
        /* H5S_ALL lays the buffer out like the file; H5S_BLOCK packs it. */
        record_elements(write, file, memory != H5_DEFAULT);
    } else if (file == H5_DEFAULT) {
        Hid whole = h5.H5Dget_space((Hid)call_arg(write, ARG_ID));
        record_elements(write, whole, true);
        h5.H5Sclose(whole);
    }
}
