/* Some calls may return without their partners: a small send, a broadcast's root. They count as
 * waits here, since MPI allows them to wait. The watchdog acts only once a rank has had processor
 * time in such a call and is still there. */
#include "model/deadlock.h"

/* After a call that did not wait, like a stray broadcast, ranks may be at different places in the
 * sequence and still be in one collective that is going to finish. */
static bool all_are_in_same_call(const Operation *own)
{
    const Comm *comm = own->comm;
    return comm->waiting_alike == comm->group->size && operations_agree(own, comm->waiter);
}

static bool is_stuck(const Model *model, const Operation *operation)
{
    const Meeting *meeting = operation->meeting;
    if (!meeting) /* a call that we do not follow may be the other end */
        return !operation->partner && !operation->is_contested &&
               !(operation_flags(operation) & BUFFERED) && !model->unmodelled;
    bool is_short = meeting->is_mismatched || meeting->entered < operation->comm->group->size;
    return is_short && !all_are_in_same_call(operation);
}

const Operation *rank_stuck_on(const Model *model, int rank)
{
    const Wait *wait = &model->ranks[rank].wait;
    if (!wait->record || wait->has_unknown)
        return NULL;
    const Operation *stuck_send = NULL;
    const Operation *stuck_otherwise = NULL;
    bool can_progress = false;
    for (unsigned i = 0; i < wait->operations->len; i++) {
        const Operation *operation = wait->operations->pdata[i];
        if (!is_stuck(model, operation))
            can_progress = true;
        else
            *(operation->kind == OPERATION_SEND ? &stuck_send : &stuck_otherwise) = operation;
    }
    /* Beside an operation that is under way, an unmatched send may well have been buffered. */
    if (can_progress)
        return call_table[record_heading(wait->record)->call].flags & NEEDS_ONE ? NULL
                                                                                : stuck_otherwise;
    return stuck_otherwise ? stuck_otherwise : stuck_send;
}

bool job_is_deadlocked(const Model *model)
{
    if (model->flags & MODEL_SEEN_MOVING)
        return false;
    bool is_seen_still = model->flags & MODEL_SEEN_STILL;
    bool has_waiter = false;
    for (int i = 0; i < model->size; i++) {
        const Rank *rank = &model->ranks[i];
        if (rank->gap || rank->fate == FATE_ABORTED || rank->fate == FATE_CRASHED)
            return false;
        /* After a rank has failed, the launcher kills the others wherever they happen to be. */
        if (rank->trace->header.exit_status != 0 && !is_seen_still)
            return false;
        if (rank->fate == FATE_EXITED && !rank->open_call)
            continue;
        bool may_have_helper = rank->trace->header.flags & TRACE_THREAD_MULTIPLE &&
                               rank->trace->header.helper_threads > 0 && !is_seen_still;
        if (may_have_helper || !rank_stuck_on(model, i))
            return false;
        has_waiter = true;
    }
    return has_waiter;
}

void operation_awaited_ranks(const Operation *stuck, GArray *ranks)
{
    if (!stuck->meeting && stuck->peer != TRACE_ANY) {
        g_array_append_val(ranks, stuck->peer);
        return;
    }
    const Group *group = stuck->comm->group;
    for (int member = 0; member < group->size; member++) {
        const Operation *entry = stuck->meeting ? stuck->meeting->entries[member] : NULL;
        if (entry ? !operations_agree(entry, stuck) : member != stuck->member)
            g_array_append_val(ranks, group->world_ranks[member]);
    }
}
