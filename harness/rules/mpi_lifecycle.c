#include "rules/rule.h"

static bool follows_finalize(const Rank *rank, const Call *call)
{
    return call && rank->finalize && call->record > rank->finalize->record;
}

/* Returns the finding if it is new. */
static Finding *raise_for(Diagnosis *diagnosis, const Call *call, const OpenFile *file)
{
    Finding *finding = raise_at(diagnosis, SEVERITY_ERROR, call)->finding;
    if (finding->message)
        return NULL;
    const Call *finalize = diagnosis->model->ranks[call->rank].finalize;
    finding_about(finding, file, NULL);
    if (finalize && call != finalize)
        finding_note(finding, locate(diagnosis, finalize), "MPI_Finalize is called here");
    finding_fix(finding, "%s",
                finalize
                    ? "close every file, object and property list before MPI_Finalize; in C++, "
                      "let their scope end before it"
                    : "call MPI_Init before the first HDF5 call");
    return finding;
}

/* HDF5 outlives MPI, and will need it to close the file. */
static bool check_open_file(Diagnosis *diagnosis, const OpenFile *file)
{
    const Rank *rank = &diagnosis->model->ranks[file->open->rank];
    if (!file->sequence || !call_succeeded(file->open) || !rank->finalize ||
        (file->has_failed_close && !follows_finalize(rank, rank->open_call)) ||
        (file->released && !follows_finalize(rank, file->released)))
        return false;
    const Call *late = file->released ? file->released : rank->open_call;
    bool is_closed_late = follows_finalize(rank, late) && call_is_hdf5(late->id);
    Finding *finding = raise_for(diagnosis, is_closed_late ? late : rank->finalize, file);
    if (finding && is_closed_late)
        finding_say(finding, "%s comes after MPI_Finalize, but %s is still open and needs MPI",
                    call_name(late), file->name);
    else if (finding)
        finding_say(finding,
                    "%s is still open at MPI_Finalize; HDF5 was started before MPI_Init, "
                    "so it will try to close the file once MPI has ended",
                    file->name);
    return true;
}

/* An identifier from before HDF5's shutdown belongs to no file any more. */
static bool check_failure(Diagnosis *diagnosis, const Failure *failure)
{
    const Rank *rank = &diagnosis->model->ranks[failure->call->rank];
    bool counts = failure->was_printed || failure->loses_data || rank_gave_up(rank);
    if (!follows_finalize(rank, failure->call) || !rank->finalize_ends_hdf5 || failure->file ||
        failure->had_invalid_id || call_effect(failure->call) == EFFECT_OPEN_FILE || !counts)
        return false;
    Finding *finding = raise_for(diagnosis, failure->call, NULL);
    if (finding)
        finding_say(finding,
                    "%s fails because it comes after MPI_Finalize, which shut HDF5 down "
                    "and ended all its identifiers",
                    call_name(failure->call));
    return true;
}

/* MPI ends a process that calls it at such a time. */
static void check_ending(Diagnosis *diagnosis, const Rank *rank)
{
    const Call *call = rank->open_call;
    if (!call || rank->gap || !(follows_finalize(rank, call) || rank->trace->header.rank < 0))
        return;
    bool is_at_exit = call_effect(call) == EFFECT_FREE_COMM && rank->open_mpio_list;
    bool needs_mpi = call_effect(call) == EFFECT_USE_MPIO ||
                     (call_effect(call) == EFFECT_OPEN_FILE && rank_gave_up(rank));
    Finding *finding = is_at_exit || needs_mpi
                           ? raise_for(diagnosis, is_at_exit ? rank->open_mpio_list : call, NULL)
                           : NULL;
    if (finding && is_at_exit)
        finding_say(finding, "this property list holds a communicator, and is still open at "
                             "MPI_Finalize; HDF5 then tries to free that without MPI");
    else if (finding)
        finding_say(finding, "%s needs MPI, but comes %s", call_name(call),
                    rank->finalize ? "after MPI_Finalize" : "before MPI_Init");
}

/* One finding for a rank is enough: all its later calls have the same cause. */
static void check(Diagnosis *diagnosis)
{
    Model *model = diagnosis->model;
    bool *is_reported = model_allocate(model, (size_t)model->size);
    for (unsigned i = 0; i < model->files->len; i++) {
        const OpenFile *file = model->files->pdata[i];
        if (!is_reported[file->open->rank])
            is_reported[file->open->rank] = check_open_file(diagnosis, file);
    }
    for (unsigned i = 0; i < model->failures->len; i++) {
        const Failure *failure = model->failures->pdata[i];
        if (!is_reported[failure->call->rank])
            is_reported[failure->call->rank] = check_failure(diagnosis, failure);
    }
    for (int rank = 0; rank < model->size; rank++)
        if (!is_reported[rank])
            check_ending(diagnosis, &model->ranks[rank]);
}

const Rule mpi_lifecycle = {
    .name = "mpi-lifecycle",
    .role = ROLE_SETUP,
    .check = check,
    .summary = "HDF5 needs MPI before MPI_Init or after MPI_Finalize",
    .problem =
        "An HDF5 that starts after MPI_Init shuts down in MPI_Finalize, and every identifier "
        "is invalid from then on. One that started first stays up, and MPI aborts the "
        "process when HDF5 later closes an MPI-IO file or property list, if only at exit. "
        "Destructors of objects in main or of globals run at just that time.",
    .fix = "Make all HDF5 calls between MPI_Init and MPI_Finalize, and close everything before the "
           "latter.",
    .exceptions = "Serial files may be opened, used and closed before MPI_Init or after "
                  "MPI_Finalize. A file that MPI_Finalize closes properly is only advice, under "
                  "unclosed-objects.",
};
