/* Reads the arguments of an HDF5 call, before it runs. They may be invalid: that is for HDF5 to
 * report, so nothing here fails or prints because of them. */
#include "probe/buffers.h"
#include "probe/clock.h"
#include "probe/hdf5.h"
#include "probe/hdf5_extents.h"
#include "probe/hdf5_properties.h"
#include "probe/hdf5_settings.h"
#include "probe/hdf5_transfers.h"
#include "probe/known_types.h"
#include "trace/buffers.h"

static size_t dimensions_of_space_argument(const Call *call)
{
    return space_dimensions((Hid)call_arg(call, ARG_SPACE));
}

/* `arg` is stride, count and block. A missing stride or block means ones. */
static Value slab_shape_value(Call *call, const Word *arg)
{
    enum { PARTS = 3 };
    size_t dims = arg[1] ? dimensions_of_space_argument(call) : 0;
    Word *numbers = call_borrow(call, PARTS * dims * sizeof(Word));
    for (size_t i = 0; numbers && i < dims; i++)
        for (size_t part = 0; part < PARTS; part++)
            numbers[part * dims + i] = arg[part] ? ((const Word *)arg[part])[i] : 1;
    return words_value(numbers, PARTS * dims);
}

static Value read_hdf5_argument(Call *call, ArgKind kind, const Word *arg)
{
    switch (kind) {
    case ARG_NAME:
    case ARG_OTHER_NAME:
    case ARG_ATTRIBUTE:
        return text_value((const char *)*arg);
    case ARG_MODE:
        return (Value){.word = (Word)(int)*arg};
    case ARG_FLAG:
        return (Value){.word = (uint8_t)*arg != 0};
    case ARG_TYPE:
        return known_type(call, (Hid)*arg)->description;
    case ARG_DCPL:
        return storage_value(call, (Hid)*arg, (Hid)call_arg(call, ARG_TYPE));
    case ARG_SETTINGS:
        return settings_value(call);
    case ARG_FAPL:
        return access_value(call, (Hid)*arg);
    case ARG_MEMORY_TYPE:
        return (Value){.word = element_size((Hid)*arg)};
    case ARG_NOW:
        return (Value){.word = (Word)nanoseconds_on(CLOCK_MONOTONIC)};
    case ARG_BUFFER:
        return (Value){.word = trace_veil(*arg)};
    case ARG_PARTS:
        return parts_value(call);
    case ARG_DATASET_DIMS:
        return words_value((const Word *)*arg, dataset_dimensions((Hid)call_arg(call, ARG_ID)));
    case ARG_SPACE_DIMS:
        return words_value((const Word *)*arg, dimensions_of_space_argument(call));
    case ARG_SLAB_SHAPE:
        return slab_shape_value(call, arg);
    case ARG_POINTS:
        return words_value((const Word *)arg[1], arg[0] * dimensions_of_space_argument(call));
    default:
        return (Value){.word = *arg};
    }
}

void hdf5_before(CallId id, Call *call)
{
    if (SELDOM(!hdf5_api_ready()))
        return;
    transfers_note_call(id);
    if (call_is_transfer(id))
        buffers_record(call);
    UNROLLED
    for (int i = 0; call_table[id].args[i] != ARG_END; i++)
        call->values[i] = read_hdf5_argument(call, call_table[id].args[i], &call->args[i]);
}

void hdf5_read_result(CallId id, Call *call, Word returned)
{
    call->result = call_table[id].flags & GIVES_ID ? (Hid)returned : (int)returned;
    call->failed = call->result < 0;
}
