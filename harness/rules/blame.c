#include "rules/blame.h"

static int count_callers(const Divergence *divergence, const CollectiveCall *call)
{
    int count = 0;
    for (int member = 0; member < divergence->sequence->group->size; member++) {
        const CollectiveCall *entry = divergence_entry(divergence, member);
        count += entry && !collective_difference(entry, call);
    }
    return count;
}

/* Negative if `a` lies earlier in the innermost function that both calls were made through,
 * positive if `b` does, and 0 if there is no telling. */
static int compare_in_source(const Location *a, const Location *b)
{
    for (; a; a = a->caller)
        for (const Location *frame = b; frame; frame = frame->caller)
            if (a->file && a->file == frame->file && a->function == frame->function &&
                a->line != frame->line && a->caller == frame->caller)
                return a->line - frame->line;
    return 0;
}

/* We never lead with a close. We lead with the earlier line, else with a
 * transfer, which empty ranks like to skip, else with the call of the fewer ranks. */
static bool looks_more_extra(Diagnosis *diagnosis, const Divergence *a, const Divergence *b)
{
    if (is_close(a->call) != is_close(b->call))
        return is_close(b->call);
    int order =
        compare_in_source(locate(diagnosis, a->call->call), locate(diagnosis, b->call->call));
    if (order != 0)
        return order < 0;
    if (is_transfer(a->call) != is_transfer(b->call))
        return is_transfer(a->call);
    return count_callers(a, a->call) < count_callers(b, b->call);
}

bool other_looks_extra(Diagnosis *diagnosis, const Divergence *divergence)
{
    Divergence reversed = *divergence;
    reversed.call = divergence->other;
    return looks_more_extra(diagnosis, &reversed, divergence);
}

static bool is_missed_by(const Divergence *divergence, int rank)
{
    const Group *group = divergence->sequence->group;
    for (int member = 0; member < group->size; member++)
        if (group->world_ranks[member] == rank)
            return !divergence_entry(divergence, member);
    return false;
}

/* If a rank misses one call because it is in the other, the other is the cause. */
bool is_likelier_cause(Diagnosis *diagnosis, const Divergence *a, const Divergence *b)
{
    bool a_holds_up_b = is_missed_by(b, a->call->call->rank);
    bool b_holds_up_a = is_missed_by(a, b->call->call->rank);
    if (a_holds_up_b != b_holds_up_a && is_close(a->call) == is_close(b->call))
        return a_holds_up_b;
    return looks_more_extra(diagnosis, a, b);
}

/* A rank that skips one of several like calls pairs its later ones with the others' earlier ones,
 * and seems to skip the last. The lines show where the shift began. */
static void undo_shift(Diagnosis *diagnosis, Divergence *divergence)
{
    int caller = divergence->call->file->member;
    int size = divergence->sequence->group->size;
    int omitter = 0;
    while (omitter < size && divergence_is_caller(diagnosis, divergence, omitter))
        omitter++;
    Divergence last = *divergence;
    for (unsigned back = 1; omitter < size && back <= last.position; back++) {
        const CollectiveCall *ours = sequence_entry(last.sequence, caller, last.position - back);
        const CollectiveCall *next =
            sequence_entry(last.sequence, caller, last.position - back + 1);
        const CollectiveCall *theirs = sequence_entry(last.sequence, omitter, last.position - back);
        if (!theirs || collective_difference(next, theirs) ||
            !on_one_line(diagnosis, next->call, theirs->call))
            return;
        if (!on_one_line(diagnosis, ours->call, theirs->call))
            *divergence = (Divergence){.kind = DIVERGENCE_SKIP,
                                       .sequence = last.sequence,
                                       .position = last.position - back,
                                       .call = ours,
                                       .other = theirs,
                                       .is_by_line = true};
    }
}

/* An independent transfer on another line stands in for the collective one only if the callers make
 * none themselves. */
static void look_for_mixed_modes(Diagnosis *diagnosis, Divergence *divergence)
{
    const GPtrArray *transfers = diagnosis->model->transfers;
    const CollectiveCall *call = divergence->call;
    GPtrArray *on_its_line = model_pointers(diagnosis->model);
    GPtrArray *elsewhere = model_pointers(diagnosis->model);
    bool callers_make_one = false;
    for (unsigned i = 0; i < transfers->len; i++) {
        Transfer *twin = transfers->pdata[i];
        const OpenFile *file = twin->dataset->file;
        if (file->sequence != divergence->sequence || twin->position != divergence->position ||
            twin->is_collective || twin->dataset->path != call->object ||
            call_effect(twin->call) != call_effect(call->call))
            continue;
        if (divergence_is_caller(diagnosis, divergence, file->member))
            callers_make_one = true;
        else
            g_ptr_array_add(
                on_one_line(diagnosis, twin->call, call->call) ? on_its_line : elsewhere, twin);
    }
    divergence->independent = on_its_line->len > 0 || callers_make_one ? on_its_line : elsewhere;
    if (divergence->independent->len > 0)
        divergence->kind = DIVERGENCE_MODE;
}

void refine_skip(Diagnosis *diagnosis, Divergence *divergence)
{
    if (divergence->kind != DIVERGENCE_SKIP)
        return;
    undo_shift(diagnosis, divergence);
    if (is_transfer(divergence->call))
        look_for_mixed_modes(diagnosis, divergence);
}
