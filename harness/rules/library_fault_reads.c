/* Recognises the collective reads that Open MPI's OMPIO cuts short, and those in which HDF5 hangs.
 *
 * In OMPIO one rank reads for all. If their pieces lie close together it reads them in one go, and
 * takes the piece that starts last to end last too. Only contiguous datasets are looked at, since
 * only there does a selection tell where its pieces lie in the file.
 */
#include <inttypes.h>

#include "model/key.h"
#include "model/stretches.h"
#include "rules/library_fault.h"

/* OMPIO's defaults: fewer ranks read for themselves, and larger averages are read piece by piece.
 */
enum { MIN_RANKS = 3, MAX_AVERAGE_GAP = 4096, MAX_AVERAGE_PIECE = 1 << 20 };

/* The pieces of one collective read, in elements. */
typedef struct {
    Word pieces, elements;
    Word first_start, last_start;
    Word last_end; /* of the pieces that start last */
    Word end;
    const Transfer *reaches_end;
} Reach;

static bool may_be_merged(const Transfer *transfer)
{
    const Dataset *dataset = transfer->dataset;
    return !transfer->fallback && call_succeeded(transfer->call) &&
           dataset->file->sequence->group->size >= MIN_RANKS &&
           dataset->storage->layout == LAYOUT_CONTIGUOUS;
}

static bool add_pieces(Reach *reach, const Transfer *transfer)
{
    Word elements = 0;
    Box bounds;
    if (!space_measure(&transfer->file, &elements, &bounds))
        return false;
    if (elements == 0)
        return true;
    Stripe whole[TRACE_MAX_DIMS];
    link_stripes(&(Space){transfer->file.extent, &selection_all}, &selection_all, whole);
    Box frame = box_around(whole, bounds.dims);
    box_include(&frame, &bounds);
    g_autoptr(Stretches) stretches = stretches_new(&transfer->file, &frame);
    if (!stretches)
        return false;

    Stretch last = stretches_at(stretches, stretches->count - 1);
    Word end = last.offset + last.length;
    reach->pieces += stretches->count;
    reach->elements += elements;
    reach->first_start = MIN(reach->first_start, stretches_at(stretches, 0).offset);
    if (last.offset > reach->last_start ||
        (last.offset == reach->last_start && end > reach->last_end)) {
        reach->last_start = last.offset;
        reach->last_end = end;
    }
    if (end > reach->end) {
        reach->end = end;
        reach->reaches_end = transfer;
    }
    return true;
}

static void check_nesting(const FaultSearch *search, const GPtrArray *transfers)
{
    Reach reach = {.first_start = UINT64_MAX};
    for (unsigned i = 0; i < transfers->len; i++)
        if (!add_pieces(&reach, transfers->pdata[i]))
            return;
    if (reach.end <= reach.last_end)
        return;
    const Transfer *victim = reach.reaches_end;
    Word size = victim->dataset->storage->element_size;
    Word average_gap = (reach.last_start - reach.first_start) * size / reach.pieces;
    if (average_gap == 0 || average_gap > MAX_AVERAGE_GAP ||
        reach.elements * size / reach.pieces > MAX_AVERAGE_PIECE)
        return;
    Finding *finding = raise_at_transfer(search->diagnosis, SEVERITY_WARNING, victim);
    if (finding)
        blame_library(search, finding, LIBRARY_NESTED_READS,
                      "rank %d does not get elements %" PRIu64 " to %" PRIu64 " of %s",
                      victim->call->rank, reach.last_end, reach.end - 1,
                      path_or(victim->dataset->path, "a dataset"));
}

/* Checks the ranks' parts in each collective read together. */
static void check_reads(const FaultSearch *search, bool (*is_wanted)(const Transfer *),
                        void (*check)(const FaultSearch *, const GPtrArray *))
{
    g_autoptr(GHashTable) by_call = key_table_new((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) reads = g_ptr_array_new();
    const GPtrArray *transfers = search->diagnosis->model->transfers;
    for (unsigned i = 0; i < transfers->len; i++) {
        const Transfer *transfer = transfers->pdata[i];
        if (transfer->is_write || !transfer->is_collective || !transfer->dataset->storage ||
            !is_wanted(transfer))
            continue;
        const Dataset *dataset = transfer->dataset;
        GPtrArray *read = key_table_bucket(
            by_call,
            (Key){{(Word)dataset->file->sequence, transfer->position, (Word)dataset->path}});
        if (read->len == 0)
            g_ptr_array_add(reads, read);
        g_ptr_array_add(read, (void *)transfer);
    }
    for (unsigned i = 0; i < reads->len; i++)
        check(search, reads->pdata[i]);
}

void find_nested_reads(const FaultSearch *search)
{
    check_reads(search, may_be_merged, check_nesting);
}

static bool is_filtered(const Transfer *transfer)
{
    return transfer->dataset->storage->filters > 0;
}

/* Every rank made the read as it should, and yet only some have returned from it. */
static void check_returns(const FaultSearch *search, const GPtrArray *transfers)
{
    const Transfer *stuck = NULL;
    bool any_returned = false;
    for (unsigned i = 0; i < transfers->len; i++) {
        const Transfer *transfer = transfers->pdata[i];
        any_returned |= call_succeeded(transfer->call);
        if (transfer->call->state == RECORD_OPEN)
            stuck = transfer;
    }
    if (!stuck || !any_returned ||
        (int)transfers->len != stuck->dataset->file->sequence->group->size)
        return;
    Finding *finding = raise_at_transfer(search->diagnosis, SEVERITY_WARNING, stuck);
    if (finding)
        blame_library(search, finding, LIBRARY_INDIVIDUAL_READ,
                      "all ranks read %s, but rank %d never returns",
                      path_or(stuck->dataset->path, "a dataset"), stuck->call->rank);
}

void find_stuck_reads(const FaultSearch *search)
{
    if (search->diagnosis->is_deadlocked)
        check_reads(search, is_filtered, check_returns);
}
