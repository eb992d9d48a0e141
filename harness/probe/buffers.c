/* A loop of transfers keeps to a few blocks, so each thread tells the trace of a heap block once,
 * and then only checks that it is still live. A buffer that starts a block is found at once. For
 * any other the whole table is searched, or the stack unwound. That takes microseconds, and so is
 * done for a dataset's first transfers and for a sample of the rest.
 */
#include "probe/buffers.h"

#include <unwind.h>

#include "probe/buffers_heap.h"
#include "probe/hdf5_transfers.h"
#include "probe/recorder.h"
#include "trace/buffers.h"

enum { SEARCH_COUNTERS = 256, FIRST_SEARCHES = 32, SEARCH_PERIOD = 4096 };

static const Word LARGEST_STACK = UINT64_C(1) << 32;

_Atomic Word heap_table[HEAP_SLOTS];
PER_THREAD bool heap_remembers;

/* Its start is kept negated, since a leak checker would take the plain address for a reference. */
typedef struct {
    Word minus_start, size;
    size_t slot;
    Word entry;
} Way;

static PER_THREAD Way ways[BLOCK_WAYS];
static PER_THREAD Word next_way;

static void record_block(unsigned mode, Word start, Word size, Word return_address)
{
    Word numbers[BLOCK_NUMBERS] = {trace_veil(start), size, return_address};
    RECORD_FACT(FACT_BUFFER, {.word = mode}, {sizeof numbers, numbers});
}

/* A block that has been freed is withdrawn when a buffer first falls into it. */
static bool is_in_told_block(Word buffer)
{
    for (unsigned i = 0; i < BLOCK_WAYS && i < next_way; i++) {
        if (buffer + ways[i].minus_start >= ways[i].size)
            continue;
        if (heap_entry(ways[i].slot) == ways[i].entry)
            return true;
        ways[i] = (Way){0};
        record_block(i, 0, 0, 0);
    }
    return false;
}

/* No two ways may overlap, or the analysis could pick one whose block is gone. */
static void withdraw_overlapping(Word start, Word size)
{
    for (unsigned i = 0; i < BLOCK_WAYS; i++) {
        if (ways[i].size > 0 && -ways[i].minus_start < start + size &&
            start < ways[i].size - ways[i].minus_start) {
            ways[i] = (Way){0};
            record_block(i, 0, 0, 0);
        }
    }
}

static bool tell_if_in_slot(Word buffer, size_t slot)
{
    Word entry = heap_entry(slot);
    Word start = heap_start(slot, entry);
    if (buffer - start >= heap_size(entry))
        return false;
    withdraw_overlapping(start, heap_size(entry));
    unsigned way = next_way++ % BLOCK_WAYS;
    ways[way] = (Way){-start, heap_size(entry), slot, entry};
    record_block(way, start, heap_size(entry), 0);
    return true;
}

static bool may_search(Hid dataset)
{
    static _Atomic unsigned counters[SEARCH_COUNTERS];
    _Atomic unsigned *counter = &counters[(Word)dataset % SEARCH_COUNTERS];
    unsigned count = atomic_load_explicit(counter, memory_order_relaxed);
    atomic_store_explicit(counter, count + 1, memory_order_relaxed);
    return count < FIRST_SEARCHES || count % SEARCH_PERIOD == 0;
}

typedef struct {
    Word buffer;
    Word bottom, return_address; /* of the frame before */
    bool is_found;
} FrameSearch;

/* The unwinder gives each function's stack pointer, which is the top of the frame before. */
static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *data)
{
    FrameSearch *search = data;
    Word top = _Unwind_GetCFA(frame);
    search->is_found = search->bottom && search->bottom <= search->buffer && search->buffer < top;
    if (search->is_found) {
        record_block(BLOCK_IS_FRAME, search->bottom, top - search->bottom, search->return_address);
        return _URC_END_OF_STACK;
    }
    search->bottom = top;
    search->return_address = _Unwind_GetIP(frame);
    return _URC_NO_REASON;
}

NOT_INLINED static void search_for(Word buffer)
{
    FrameSearch search = {.buffer = buffer};
    if (buffer - (Word)__builtin_frame_address(0) < LARGEST_STACK)
        _Unwind_Backtrace(visit_frame, &search);
    for (size_t slot = 0; slot < HEAP_SLOTS && !search.is_found; slot++)
        search.is_found = heap_entry(slot) && tell_if_in_slot(buffer, slot);
}

static void record_buffer(Word buffer, Hid dataset)
{
    if (!is_in_told_block(buffer) && !tell_if_in_slot(buffer, heap_slot(buffer)) &&
        may_search(dataset))
        search_for(buffer);
}

void buffers_record(const Call *transfer)
{
    Word buffer = call_arg(transfer, ARG_BUFFER);
    if (buffer) {
        record_buffer(buffer, (Hid)call_arg(transfer, ARG_ID));
        return;
    }
    for (size_t i = 0; i < transfer_parts(transfer); i++) {
        Part part = transfer_part(transfer, i);
        record_buffer((Word)part.buffer, part.dataset);
    }
}
