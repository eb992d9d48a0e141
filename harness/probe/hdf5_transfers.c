/* A loop of transfers passes the same datatype and property list each time, so the answer about the
 * latest of each is kept. HDF5 reuses no identifier until it has been shut down. */
#include "probe/hdf5_transfers.h"

#include "probe/known_types.h"
#include "probe/recorder.h"
#include "trace/buffers.h"
#include "trace/properties.h"

enum { MPIO_COLLECTIVE = 1 };

/* The arguments of H5Dread and H5Dwrite. The multi-dataset calls take a count, and then an array in
 * place of each but the property list. */
enum { DATASET, TYPE, MEMORY_SPACE, FILE_SPACE, PROPERTY_LIST, BUFFER };

typedef struct {
    Hid type, independent_list, collective_list;
    size_t size;
} Remembered;

static PER_THREAD Remembered remembered;

void transfers_note_call(CallId id)
{
    Effect effect = call_table[id].effect;
    if (call_table[id].flags & IF_FAILED || effect == EFFECT_TRANSFER_MODE ||
        effect == EFFECT_CLOSE_LIBRARY || effect == EFFECT_OPEN_FILE) {
        remembered = (Remembered){0};
        known_types_forget();
    }
}

size_t element_size(Hid type)
{
    if (SELDOM(type != remembered.type)) {
        remembered.type = type;
        remembered.size = h5.H5Iget_type(type) == H5_ID_DATATYPE ? h5.H5Tget_size(type) : 0;
    }
    return remembered.size;
}

static bool has_parts(const Call *transfer)
{
    return call_has_arg(transfer->id, ARG_PARTS);
}

size_t transfer_parts(const Call *transfer)
{
    if (!has_parts(transfer))
        return 1;
    const Word *arg = call_args_from(transfer, ARG_PARTS) + 1;
    bool has_arrays =
        arg[DATASET] && arg[TYPE] && arg[MEMORY_SPACE] && arg[FILE_SPACE] && arg[BUFFER];
    return has_arrays ? arg[-1] : 0;
}

Part transfer_part(const Call *transfer, size_t index)
{
    const Word *arg = call_args_from(transfer, ARG_DXPL) - PROPERTY_LIST;
    bool has_arrays = has_parts(transfer);
    Word own[BUFFER + 1];
    for (int i = DATASET; i <= BUFFER; i++)
        own[i] = has_arrays && i != PROPERTY_LIST ? ((const Word *)arg[i])[index] : arg[i];
    return (Part){index,
                  (Hid)own[DATASET],
                  (Hid)own[TYPE],
                  (Hid)own[MEMORY_SPACE],
                  (Hid)own[FILE_SPACE],
                  (const void *)own[BUFFER]};
}

Value parts_value(Call *transfer)
{
    size_t count = transfer_parts(transfer);
    Word *numbers = call_borrow(transfer, count * PART_NUMBERS * sizeof(Word));
    for (size_t i = 0; numbers && i < count; i++) {
        Part part = transfer_part(transfer, i);
        Word *own = numbers + i * PART_NUMBERS;
        own[PART_DATASET] = (Word)part.dataset;
        own[PART_ELEMENT_SIZE] = element_size(part.type);
        own[PART_MEMORY_SPACE] = (Word)part.memory;
        own[PART_SPACE] = (Word)part.file;
        own[PART_BUFFER] = trace_veil((Word)part.buffer);
    }
    return words_value(numbers, count * PART_NUMBERS);
}

/* HDF5 leaves the cause in the list, after a transfer that failed as well. */
bool record_fallback(const Call *transfer)
{
    Hid list = (Hid)call_arg(transfer, ARG_DXPL);
    if (list == H5_DEFAULT || list == remembered.independent_list || !h5.H5Pget_dxpl_mpio)
        return false;
    if (list != remembered.collective_list || transfer->failed) { /* it may have been closed */
        Hush hush = hdf5_hush();
        int mode = 0;
        bool is_collective = h5.H5Pget_dxpl_mpio(list, &mode) >= 0 && mode == MPIO_COLLECTIVE;
        hdf5_unhush(&hush);
        remembered.collective_list = is_collective ? list : 0;
        remembered.independent_list = is_collective ? remembered.independent_list : list;
    }
    uint32_t own = 0;
    uint32_t all = 0;
    if (list == remembered.collective_list &&
        h5.H5Pget_mpio_no_collective_cause(list, &own, &all) >= 0 && all != 0)
        RECORD_FACT(FACT_FALLBACK, {.word = all});
    return list == remembered.collective_list;
}
