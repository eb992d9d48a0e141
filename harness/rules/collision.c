#include "rules/collision.h"

#include <string.h>

#include "model/order.h"

bool open_was_refused(const Model *model, const OpenFile *file)
{
    const Failure *failure = file->failure;
    if (!failure || (!failure->was_printed && !rank_gave_up(&model->ranks[file->open->rank])))
        return false;
    /* Opening it later makes up for a creation that found it there, but not for one that met a
     * lock. */
    return !failure->was_recovered || (call_creates(file->open) && strstr(failure->reason, "lock"));
}

static bool is_held_at(const OpenFile *file, int64_t time)
{
    return file->held_from <= time && time < file->held_until;
}

bool opens_share_host(const Model *model, const OpenFile *a, const OpenFile *b)
{
    return g_str_equal(model->ranks[a->open->rank].trace->header.machine,
                       model->ranks[b->open->rank].trace->header.machine);
}

bool opens_collided(const Model *model, const OpenFile *a, const OpenFile *b)
{
    if (a->failure || b->failure)
        return open_was_refused(model, a) || open_was_refused(model, b);
    return opens_share_host(model, a, b) &&
           (is_held_at(a, b->held_from) || is_held_at(b, a->held_from));
}

bool write_side_by_side(Model *model, const OpenFile *first, const OpenFile *second)
{
    if (!(first->mode & second->mode & FILE_WRITABLE) || first->failure || second->failure ||
        file_is_shared(first) || file_is_shared(second) || !first->file_closed)
        return false;
    return call_precedes(model, second->open, first->file_closed) ||
           opens_collided(model, first, second);
}
