#include "launch/examine.h"

#include <string.h>

#include "launch/file_system.h"
#include "launch/unseen.h"
#include "launch/valgrind.h"
#include "model/deadlock.h"
#include "rules/rules.h"
#include "rules/whereabouts.h"

static void set_blind_spot(Run *run, char *reason)
{
    if (run->blind_spot)
        g_free(reason);
    else
        run->blind_spot = reason;
}

static bool any_rank_is(const Model *model, Fate fate)
{
    for (int i = 0; model && i < model->size; i++)
        if (model->ranks[i].fate == fate)
            return true;
    return false;
}

static bool any_rank_gave_up(const Model *model)
{
    for (int i = 0; model && i < model->size; i++)
        if (rank_gave_up(&model->ranks[i]))
            return true;
    return false;
}

static bool any_rank_failed_to_start(const Model *model)
{
    for (int i = 0; i < model->size; i++)
        if (rank_ended_in_init(&model->ranks[i]))
            return true;
    return false;
}

/* When one rank fails the launcher kills the rest, so a killed rank counts only if none failed. */
static Symptom symptom_of(const Model *model, const JobResult *result)
{
    bool has_hung = result ? result->ending == JOB_DEADLOCKED || result->ending == JOB_TIMED_OUT
                           : model && job_is_deadlocked(model);
    if (has_hung)
        return SYMPTOM_HANG;
    if (any_rank_is(model, FATE_CRASHED))
        return SYMPTOM_CRASH;
    if (any_rank_gave_up(model))
        return SYMPTOM_ERROR;
    if (result && result->ending == JOB_FINISHED && result->status == 0)
        return SYMPTOM_OK;
    if (any_rank_is(model, FATE_KILLED))
        return SYMPTOM_CRASH;
    return result ? SYMPTOM_ERROR : SYMPTOM_OK;
}

static void find_blind_spots(Run *run, const Model *model, int ranks)
{
    bool saw_hdf5 = false;
    for (int i = 0; i < model->size; i++) {
        const Rank *rank = &model->ranks[i];
        saw_hdf5 |= rank->trace && rank->trace->header.flags & TRACE_SAW_HDF5;
        if (rank->fate == FATE_MISSING)
            set_blind_spot(
                run,
                g_strdup_printf("the recording of rank %d is partial: it left no trace; if it ran "
                                "on another host, gather that host's trace folder into this one",
                                i));
        else if (rank->gap)
            set_blind_spot(
                run, g_strdup_printf("the recording of rank %d is partial: %s", i, rank->gap));
    }
    if (!saw_hdf5 && any_rank_failed_to_start(model))
        set_blind_spot(run, g_strdup("MPI_Init failed; check that the launcher is that of the "
                                     "program's MPI, and give srun its --mpi plugin"));
    if (!saw_hdf5)
        set_blind_spot(run, explain_unseen_hdf5(model));
    const Trace *first = model->size > 0 ? model->ranks[0].trace : NULL;
    bool is_stack_mismatch = model->size == 1 && ranks > 1;
    if (ranks > 0 && model->size != ranks && first && first->header.rank >= 0 && !is_stack_mismatch)
        set_blind_spot(
            run, g_strdup_printf(
                     "the job had %d ranks and not %d; use the launcher of the program's own MPI",
                     model->size, ranks));
    if (any_rank_is(model, FATE_RUNNING))
        set_blind_spot(run, g_strdup("the job is still running"));
}

static void take_versions(Run *run, const Model *model)
{
    for (int i = 0; i < model->size; i++) {
        const TraceHeader *header = model->ranks[i].trace ? &model->ranks[i].trace->header : NULL;
        if (header && header->hdf5_version[0])
            run->hdf5 = g_intern_string(header->hdf5_version);
        if (header && header->mpi_version[0])
            run->mpi = g_intern_string(header->mpi_version);
    }
}

static void find_memory_errors(Run *run, Model *model, const char *folder)
{
    g_autofree char *log = valgrind_read_reports(model, folder);
    if (!run->memory_errors)
        run->memory_errors = g_steal_pointer(&log);
}

static bool was_cut_short(const Model *model, const JobResult *result)
{
    if (result)
        return result->ending != JOB_FINISHED && result->ending != JOB_DEADLOCKED;
    return (any_rank_is(model, FATE_RUNNING) || any_rank_is(model, FATE_KILLED)) &&
           !job_is_deadlocked(model);
}

static Symptom examine_model(Run *run, Model *model, const Examination *examination)
{
    run->ranks = run->ranks > 0 ? run->ranks : model->size;
    take_versions(run, model);
    bool lacks_traces = model->size == 0 || any_rank_is(model, FATE_MISSING);
    if (lacks_traces && file_system_is_full(examination->trace_folder))
        set_blind_spot(run, g_strdup_printf(
                                "not every rank could be recorded, as there is no space left in %s",
                                examination->trace_folder));
    find_blind_spots(run, model, examination->ranks);
    if (examination->suppressions)
        suppressions_keep_objects_apart(examination->suppressions, model);
    diagnose(model, run->findings, run->not_checked);
    Symptom symptom = symptom_of(model, examination->result);
    run_take_stock(run, model, symptom);
    if (examination->suppressions)
        run->suppressed += suppressions_apply(examination->suppressions, run->findings);
    if (was_cut_short(model, examination->result))
        describe_whereabouts(model, run->notes);
    return symptom;
}

Symptom examine(Run *run, const Examination *examination)
{
    const char *folder = examination->trace_folder;
    const JobResult *result = examination->result;
    g_autoptr(GError) error = NULL;
    g_autoptr(Survey) own =
        examination->survey ? NULL
                            : survey_own_job(folder, examination->ranks, result->ending, &error);
    const Survey *survey = examination->survey ? examination->survey : own;
    const Trace *first = survey && survey->traces->len > 0 ? survey->traces->pdata[0] : NULL;
    injection_describe(run, folder, first ? first->header.job : ANY_JOB);
    for (unsigned i = 0; survey && i < survey->notes->len; i++)
        run_note(run, "%s", (const char *)survey->notes->pdata[i]);
    g_autoptr(Model) model = survey ? model_build(survey->traces, survey->flags, &error) : NULL;
    find_memory_errors(run, model, folder);
    if (model)
        return examine_model(run, model, examination);
    set_blind_spot(run, g_strdup(error->message));
    return symptom_of(NULL, result);
}

Symptom examine_job(Run *run, const char *trace_folder, int ranks, const JobResult *result)
{
    return examine(run,
                   &(Examination){.trace_folder = trace_folder, .ranks = ranks, .result = result});
}
