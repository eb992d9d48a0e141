#include <string.h>

#include "rules/rule.h"

static bool has_failed(const Rank *rank)
{
    return rank->fate == FATE_CRASHED || rank_gave_up(rank);
}

/* When a system call fails, HDF5 lists the time, addresses and offsets around the part that
 * matters. */
static char *shorten_reason(const char *reason)
{
    g_autoptr(GRegex) pattern = g_regex_new(
        "^([^:,]*)[:,].*errno = (\\d+), error message = '([^']*)'.*", G_REGEX_RAW, 0, NULL);
    return reason[0] ? g_regex_replace(pattern, reason, -1, 0, "\\1: \\3 (errno \\2)", 0, NULL)
                     : g_strdup("HDF5 gave no reason");
}

static const char *fix_for(const Failure *failure)
{
    if (failure->had_invalid_id)
        return "check the result of the call that should have made this identifier";
    if (strcasestr(failure->reason, "quota") || strcasestr(failure->reason, "no space left"))
        return "make room, and write to a temporary name, so that the last good file survives";
    return "remove the cause that HDF5 gives, and check this call's result on every rank";
}

static void report(Diagnosis *diagnosis, const Failure *failure)
{
    Raised *raised = raise_at(diagnosis, SEVERITY_ERROR, failure->call);
    Finding *finding = raised->finding;
    if (finding->message)
        return;
    raised->file = failure->file;
    raised->is_knock_on = failure->had_invalid_id || call_effect(failure->call) == EFFECT_CLOSE;
    finding_about(finding, failure->file, failure->object);
    const char *target = path_or(failure->object, failure->file ? failure->file->name : "");
    g_autofree char *reason = shorten_reason(failure->reason);
    finding_say(finding, "%s%s%s fails on rank %d: %s", call_name(failure->call),
                target[0] ? " for " : "", target, failure->call->rank, reason);
    finding_fix(finding, "%s", fix_for(failure));
}

/* With printing off, a program may be trying a call out, and a name that it opens or creates later
 * was only tried. Such a failure is held back. It is blamed if it is the last one before a call
 * that uses its result, or before the rank gives up with no more work done. */
static void check_rank(Diagnosis *diagnosis, const Failure *const *failures, unsigned count)
{
    const Failure *held = NULL;
    for (unsigned i = 0; i < count; i++) {
        const Failure *failure = failures[i];
        bool counts = !failure->was_recovered && (failure->was_printed || failure->loses_data);
        if (counts && failure->had_invalid_id && held)
            report(diagnosis, held);
        if (counts)
            report(diagnosis, failure);
        if (counts || !failure->had_invalid_id)
            held = counts ? NULL : failure;
    }
    const Rank *rank = held ? &diagnosis->model->ranks[held->call->rank] : NULL;
    if (held && !held->was_recovered && has_failed(rank) &&
        !(rank->last_work && rank->last_work > held->call->record))
        report(diagnosis, held);
}

/* A handler that exits or aborts keeps the failed call from ever returning. */
static void check_last_call(Diagnosis *diagnosis, const Rank *rank)
{
    const Call *call = rank->open_call;
    if (call && call_is_hdf5(call->id) && !rank->wait.record && !rank->gap && rank_gave_up(rank))
        report(
            diagnosis,
            &(Failure){.call = call,
                       .reason = "the program was ended from inside it, as by an error handler"});
}

static void check(Diagnosis *diagnosis)
{
    const Model *model = diagnosis->model;
    const Failure *const *failures = (const Failure *const *)model->failures->pdata;
    unsigned first = 0;
    for (int rank = 0; rank < model->size; rank++) {
        unsigned end = first;
        while (end < model->failures->len && failures[end]->call->rank == rank)
            end++;
        if (end > first)
            check_rank(diagnosis, failures + first, end - first);
        check_last_call(diagnosis, &model->ranks[rank]);
        first = end;
    }
}

const Rule hdf5_error = {
    .name = "hdf5-error",
    .role = ROLE_FAILURE,
    .check = check,
    .summary = "An HDF5 call failed, and no other rule says why",
    .problem =
        "HDF5 reports a failure and carries on, so a program that does not check can exit with 0 "
        "and leave a file without its data. The finding quotes the innermost entry of HDF5's error "
        "stack, and later calls that failed for want of this one fold under it.",
    .fix = "Remove the cause, and check the results of HDF5 calls. In a collective section, let "
           "all ranks agree on a failure before any of them leaves.",
    .exceptions =
        "An open or create is not counted if the same name is opened or created later. With error "
        "printing off, as under H5E_BEGIN_TRY, a failure counts only if it is a write, resize, "
        "flush or close, if a write uses its result, or if the program then fails without another "
        "transfer or creation.",
};
