#include "rules/memory.h"

#include <inttypes.h>

#include "model/stretches.h"

/* Saturates, as a dataspace may describe more memory than there is. */
static Word multiply_add(Word a, Word b, Word c)
{
    Word result = 0;
    return __builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result)
               ? UINT64_MAX
               : result;
}

static bool reach_irregular(const Space *space, Reach *elements)
{
    Box frame = {.dims = space->extent->dims.count};
    for (size_t dim = 0; dim < frame.dims; dim++)
        frame.high[dim] = (int64_t)space->extent->dims.at[dim] - 1;
    g_autoptr(Stretches) stretches = stretches_new(space, &frame);
    if (!stretches || stretches->count == 0)
        return false;
    Stretch last = stretches_at(stretches, stretches->count - 1);
    *elements = (Reach){stretches_at(stretches, 0).offset, last.offset + last.length};
    return true;
}

bool transfer_reach(const Transfer *transfer, bool exactly, Reach *reach)
{
    const Space *space = transfer->memory;
    Stripe hull[TRACE_MAX_DIMS];
    if (transfer->element_size == 0 || !space_is_known(space) || !space_hull(space, hull))
        return false;
    Word first = 0;
    Word last = 0;
    for (size_t dim = 0; dim < space->extent->dims.count; dim++) {
        Word side = space->extent->dims.at[dim];
        if (hull[dim].start < 0 || (Word)stripe_last(hull[dim]) >= side)
            return false;
        first = multiply_add(first, side, (Word)hull[dim].start);
        last = multiply_add(last, side, (Word)stripe_last(hull[dim]));
    }
    Reach elements = {first, multiply_add(last, 1, 1)};
    if (exactly && !space_is_regular(space) && !reach_irregular(space, &elements))
        return false;
    *reach = (Reach){multiply_add(elements.start, transfer->element_size, 0),
                     multiply_add(elements.end, transfer->element_size, 0)};
    return true;
}

const Location *locate_event(Diagnosis *diagnosis, const MemoryReport *report, unsigned index)
{
    const GArray *all = memory_event(report, index)->frames;
    const Frame *users = memcheck_culprit(&diagnosis->model->ranks[report->rank], all).users;
    if (!users)
        return NULL;
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(Frame));
    for (const Frame *frame = users; frame < &g_array_index(all, Frame, all->len); frame++)
        if (frame->binary == users->binary)
            g_array_append_vals(frames, frame, 1);
    return sources_locate_frames(diagnosis->sources, frames);
}

bool report_is_at(Diagnosis *diagnosis, const MemoryReport *report, const Call *call)
{
    const Rank *rank = &diagnosis->model->ranks[report->rank];
    if (g_strcmp0(memcheck_culprit(rank, memory_event(report, 0)->frames).call, call_name(call)) !=
        0)
        return false;
    const Location *here = locate_event(diagnosis, report, 0);
    const Location *there = locate(diagnosis, call);
    return here->file == there->file && here->line == there->line;
}

void note_events(Diagnosis *diagnosis, Finding *finding, const MemoryReport *report, unsigned first)
{
    for (unsigned i = first; i < report->events->len; i++)
        finding_note(finding, i > 0 ? locate_event(diagnosis, report, i) : NULL, "Memcheck: %s",
                     memory_event(report, i)->text);
}

void note_memory_space(Diagnosis *diagnosis, Finding *finding, const Transfer *transfer)
{
    const Space *space = transfer->memory;
    Word count = 0;
    Box bounds;
    if (!space_measure(space, &count, &bounds) || count == 0)
        return;
    g_autofree char *dims = describe_dims(space->extent->dims);
    g_autoptr(GString) place = g_string_new(NULL);
    for (size_t dim = 0; dim < bounds.dims; dim++)
        g_string_append_printf(place, "%s%" PRId64 "-%" PRId64, dim ? ", " : " within [",
                               bounds.low[dim], bounds.high[dim]);
    const Location *origin =
        space->selection->record        ? locate_selection(diagnosis, transfer, space->selection)
        : transfer->memory_follows_file ? NULL
                                        : locate(diagnosis, space->extent->origin);
    finding_note(finding, origin,
                 "the %s dataspace, of extent %s, selects %" PRIu64 " element%s of %u byte%s%s%s%s",
                 transfer->memory_follows_file ? "file" : "memory", dims, count, plural(count),
                 transfer->element_size, plural(transfer->element_size), place->str,
                 bounds.dims ? "]" : "",
                 transfer->memory_follows_file ? ", and H5S_ALL applies that to the buffer" : "");
}
