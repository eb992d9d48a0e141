#include "model/order.h"
#include "rules/divergence.h"

static const char *fix_for(const CollectiveCall *call)
{
    if (call_table[call->call->id].flags & LOOKS_UP)
        return call->file->access->collective_reads
                   ? "call it on every rank: after H5Pset_all_coll_metadata_ops, opens and queries "
                     "are collective too"
                   : "call it on every rank: here it allocates the dataset's space, or its "
                     "property list makes metadata reads collective";
    switch (call_effect(call->call)) {
    case EFFECT_USE_MPIO:
        return "it duplicates its communicator, so pass one that holds only the ranks that use the "
               "file";
    case EFFECT_READ:
    case EFFECT_WRITE:
        return "call it on every rank, with H5Sselect_none on both dataspaces where a rank has no "
               "data";
    case EFFECT_OPEN_FILE:
        return "call it on every rank of the communicator given to H5Pset_fapl_mpio; for a file of "
               "one rank's own, use MPI_COMM_SELF";
    case EFFECT_OPEN_DATASET:
        return "create the dataset on every rank, with the same arguments; writing to it can then "
               "be left to one rank";
    default:
        return "call it on every rank that has the file open, with the same arguments and in the "
               "same order";
    }
}

static void note_other_calls(Diagnosis *diagnosis, Finding *finding, const Parties *others)
{
    for (unsigned i = 0; i < others->list->len && i < MAX_PARTIES_SHOWN; i++) {
        const Party *party = others->list->pdata[i];
        const CollectiveCall *call = party->example;
        g_autofree char *ranks = ranks_text(party->ranks);
        g_autofree char *text = collective_text(call);
        finding_note(finding, locate(diagnosis, call->call), "the next collective call of %s is %s",
                     ranks, text);
    }
}

/* A rank that is leaving, or is in an MPI call of its own, may well have the call in its source. */
static const char *explain_absence(Diagnosis *diagnosis, Finding *finding, int number)
{
    const Rank *rank = &diagnosis->model->ranks[number];
    const Call *call = rank->open_call;
    if (rank->has_called_exit && !rank->finalize) {
        finding_note(finding, call ? locate(diagnosis, call) : NULL, "rank %d has called exit",
                     number);
        return "or if a rank has to give up, let it call MPI_Abort, or tell the others first";
    }
    bool waits_elsewhere = diagnosis->is_deadlocked && call && call_is_mpi(call->id) &&
                           call_effect(call) != EFFECT_FINALIZE;
    return waits_elsewhere
               ? "or if the source does so, find why not all ranks make the MPI call that waits"
               : NULL;
}

static void describe(Diagnosis *diagnosis, const Divergence *divergence, Finding *finding)
{
    g_autoptr(Ranks) callers = ranks_new();
    g_autoptr(Ranks) omitters = ranks_new();
    g_autoptr(Parties) others = parties_new();
    const Group *group = divergence->sequence->group;
    for (int member = 0; member < group->size; member++) {
        const CollectiveCall *entry = divergence_entry(divergence, member);
        int rank = group->world_ranks[member];
        bool is_caller = divergence_is_caller(diagnosis, divergence, member);
        if (entry || divergence_omits(diagnosis, divergence, member))
            ranks_add(is_caller ? callers : omitters, rank);
        if (entry && !is_caller) {
            g_autofree char *key = collective_text(entry);
            parties_add(others, key, rank, entry);
        }
    }
    g_autofree char *caller_names = ranks_text(callers);
    g_autofree char *omitter_names = ranks_text(omitters);
    g_autofree char *call = collective_text(divergence->call);
    finding_say(finding, "%s call%s %s, which is collective, but %s %s not", caller_names,
                ranks_verb_ending(callers), call, omitter_names,
                omitters->len == 1 ? "does" : "do");
    note_other_calls(diagnosis, finding, others);
    const char *alternative =
        omitters->len > 0 ? explain_absence(diagnosis, finding, g_array_index(omitters, int, 0))
                          : NULL;
    finding_fix(finding, "%s%s%s", fix_for(divergence->call), alternative ? "; " : "",
                alternative ? alternative : "");
}

static void report_crossing(Diagnosis *diagnosis, const CollectiveCall *early,
                            const CollectiveCall *late)
{
    Raised *raised = raise_at(diagnosis, SEVERITY_ERROR, early->call);
    involve(raised, late->call->rank, span_at(diagnosis, late->call));
    if (raised->finding->message)
        return;
    raised->file = early->file;
    g_autofree char *call = collective_text(early);
    finding_about(raised->finding, early->file, NULL);
    finding_say(raised->finding,
                "rank %d calls %s, which is collective, while rank %d waits for it in an MPI call; "
                "that hangs as soon as there is something to flush",
                early->call->rank, call, late->call->rank);
    finding_fix(raised->finding, "keep the same order of HDF5 and MPI calls on every rank");
}

/* A flush with nothing to do does not communicate, and so lets a wrong order pass. */
static void check_idle_flushes(Diagnosis *diagnosis, const Sequence *sequence)
{
    unsigned length = MIN(calls_in_step(diagnosis, sequence), sequence->calls[0]->len);
    for (unsigned position = 0; position < length; position++) {
        const CollectiveCall *first = sequence_entry(sequence, 0, position);
        if (call_effect(first->call) != EFFECT_FLUSH || !call_succeeded(first->call))
            continue;
        for (int member = 1; member < sequence->group->size; member++) {
            const CollectiveCall *other = sequence_entry(sequence, member, position);
            if (other && call_precedes(diagnosis->model, first->call, other->call))
                report_crossing(diagnosis, first, other);
            else if (other && call_precedes(diagnosis->model, other->call, first->call))
                report_crossing(diagnosis, other, first);
        }
    }
}

static void check(Diagnosis *diagnosis)
{
    raise_divergences(diagnosis, DIVERGENCE_SKIP, describe);
    const GPtrArray *sequences = diagnosis->model->sequences;
    for (unsigned i = 0; i < sequences->len && diagnosis->divergences->len == 0; i++)
        check_idle_flushes(diagnosis, sequences->pdata[i]);
}

const Rule collective_skipped = {
    .name = "collective-skipped",
    .role = ROLE_DIVERGENCE,
    .check = check,
    .summary = "Some ranks make a collective HDF5 call that others leave out",
    .problem =
        "With the MPI-IO driver every rank keeps its own copy of the file's structure, and HDF5 "
        "never compares the copies. So each rank has to make every call that changes it: creating, "
        "deleting or renaming anything, writing an attribute, H5Dset_extent, H5Fflush and the last "
        "close. A transfer with a collective property list needs every rank too, and so does every "
        "open or query under H5Pset_all_coll_metadata_ops. If some leave a "
        "call out, the job hangs, often much later in H5Fclose, or the file is silently damaged.",
    .fix = "Make the call on every rank of the file's communicator. A rank with no data still "
           "joins a collective transfer, with empty selections.",
    .exceptions = "Without collective metadata reads, one rank may open and close an object, and "
                  "read or write it independently. "
                  "Files opened with a serial driver have no collective calls.",
};
