#include "catalogue/trial.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "launch/examine.h"
#include "launch/file_system.h"
#include "launch/leftovers.h"
#include "launch/sweep.h"
#include "launch/valgrind.h"
#include "report/folder.h"

enum { SKIP_STATUS = 77, SAMPLED_POINTS = 2 };
#define SKIP_PREFIX "skip: "

typedef struct {
    const TrialSetup *setup;
    const Case *c;
    Run *run;
    const char *program;
    char *files;
    const char *output, *check_output;
    bool is_over; /* no further step is to run */
} Trial;

static char **command_for(const Trial *trial, const char *step)
{
    GPtrArray *command = g_ptr_array_new();
    g_ptr_array_add(command, g_strdup(trial->program));
    g_ptr_array_add(command, g_strdup(step));
    g_ptr_array_add(command, g_strconcat("variant=", trial->run->variant, NULL));
    g_ptr_array_add(command, g_strdup_printf("np=%d", trial->run->ranks));
    for (unsigned i = 0; i < trial->c->parameters->len; i++) {
        const Parameter *parameter = &g_array_index(trial->c->parameters, Parameter, i);
        g_ptr_array_add(command, g_strdup_printf("%s=%" PRId64, parameter->name, parameter->value));
    }
    g_ptr_array_add(command, NULL);
    return (char **)g_ptr_array_free(command, FALSE);
}

static bool run_job(Trial *trial, Job *job, const char *step, JobResult *result, GError **error)
{
    g_auto(GStrv) command = command_for(trial, step);
    job->program = command;
    job->folder = trial->files;
    if (!job_run(job, result, error))
        return false;
    trial->run->seconds += result->seconds;
    if (result->ending == JOB_TIMED_OUT)
        run_conclude(trial->run, VERDICT_FAIL, "step %s did not finish in %g s; raise --timeout",
                     step, job->timeout);
    if (result->ending == JOB_INTERRUPTED)
        run_conclude(trial->run, VERDICT_FAIL, "interrupted");
    trial->is_over = trial->run->verdict != VERDICT_PASS;
    return true;
}

/* The rest of the first line in the file that starts with `prefix`, or NULL. */
static char *find_line(const char *path, const char *prefix)
{
    g_autofree char *text = NULL;
    g_auto(GStrv) lines =
        g_file_get_contents(path, &text, NULL, NULL) ? g_strsplit(text, "\n", -1) : NULL;
    for (char **line = lines; line && *line; line++)
        if (g_str_has_prefix(*line, prefix))
            return g_strdup(*line + strlen(prefix));
    return NULL;
}

static bool is_broken(const Trial *trial)
{
    return g_str_equal(trial->run->variant, "broken");
}

/* An injected kill is no symptom; the damage that it exposes is. A fix may well avoid the calls
 * that a fault strikes, but a broken variant that does has shown nothing. */
static void account_for_faults(Trial *trial, const CaseStep *step, const char *traces)
{
    Run *run = trial->run;
    g_autoptr(GArray) strikes = injection_strikes(traces);
    if (strikes_include(strikes, INJECT_KILL))
        run->symptom = SYMPTOM_OK;
    if (strikes->len == 0 && is_broken(trial) && run->symptom == SYMPTOM_OK && !run->blind_spot)
        run_conclude(run, VERDICT_SKIP, "no call in step %s met the injected fault %s", step->name,
                     step->faults[0]);
}

static bool run_once(Trial *trial, const CaseStep *step, Job *job, GError **error)
{
    Run *run = trial->run;
    JobResult result;
    if (!run_job(trial, job, step->name, &result, error))
        return false;
    g_autofree char *skip =
        result.status == SKIP_STATUS ? find_line(trial->output, SKIP_PREFIX) : NULL;
    if (skip)
        run_conclude(run, VERDICT_SKIP, "%s", skip);
    else
        run->symptom = examine_job(run, job->recording.trace_folder, job->ranks, &result);
    if (step->faults[0] && run->verdict == VERDICT_PASS)
        account_for_faults(trial, step, job->recording.trace_folder);
    trial->is_over = run->verdict != VERDICT_PASS || run->symptom != SYMPTOM_OK;
    return true;
}

/* The sweep checks the data itself, after each of its runs. */
static bool run_sweep(Trial *trial, const CaseStep *step, Job *job, GError **error)
{
    const TrialSetup *setup = trial->setup;
    g_auto(GStrv) command = command_for(trial, step->name);
    g_auto(GStrv) check = command_for(trial, "verify");
    job->program = command;
    Sweep sweep = {.job = *job,
                   .check = check,
                   .check_output = trial->check_output,
                   .files = trial->files,
                   .workdir = setup->workdir,
                   .limit = setup->sweeps_fully || is_broken(trial) ? 0 : SAMPLED_POINTS,
                   .stops_at_loss = !setup->sweeps_fully,
                   .keeps_files = setup->keep_files};
    fault_parse_swept(step->sweep, &sweep.fault, NULL);
    Run *run = trial->run;
    SweepEnding ending = sweep_run(&sweep, run, error);
    if (ending == SWEEP_INTERRUPTED)
        run_conclude(run, VERDICT_FAIL, "interrupted");
    else if (ending != SWEEP_DONE)
        run_conclude(run, VERDICT_FAIL, "step %s fails even without %s", step->name, step->sweep);
    else if (run->sweep->len == 0 || sweep_count(run->sweep, CRASH_UNCHECKED) > 0)
        run_conclude(run, VERDICT_FAIL, "the sweep of step %s could not try its points",
                     step->name);
    trial->is_over = true;
    return ending != SWEEP_ERROR;
}

static bool run_step(Trial *trial, const CaseStep *step, GError **error)
{
    g_autofree char *traces = g_build_filename(trial->run->folder, step->name, NULL);
    Job job = trial->setup->job;
    job.output = trial->output;
    job.ranks = (int)MIN(case_number(trial->c, step->ranks, trial->run->ranks), INT_MAX);
    job.recording.trace_folder = traces;
    job.recording.valgrind |= trial->c->needs_valgrind && is_broken(trial);
    job.recording.injection = (Injection){.faults = step->faults, .folder = trial->files};
    return (step->sweep ? run_sweep : run_once)(trial, step, &job, error);
}

static bool verify_data(Trial *trial, GError **error)
{
    Job job = {.output = trial->check_output, .timeout = trial->setup->job.timeout};
    JobResult result;
    if (!run_job(trial, &job, "verify", &result, error))
        return false;
    if (result.status != 0) {
        trial->run->symptom = SYMPTOM_WRONG_DATA;
        doubt_files(trial->run->files, "the check of the data failed");
    }
    return true;
}

static bool run_steps(Trial *trial, GError **error)
{
    for (unsigned i = 0; i < trial->c->steps->len && !trial->is_over; i++)
        if (!run_step(trial, &g_array_index(trial->c->steps, CaseStep, i), error))
            return false;
    return trial->is_over || verify_data(trial, error);
}

static bool run_in_fresh_folder(Trial *trial, GError **error)
{
    g_autofree char *files =
        file_system_make_folder(trial->setup->workdir, &trial->run->file_system, error);
    if (!files)
        return false;
    trial->files = files;
    bool has_run = run_steps(trial, error);
    if (trial->setup->keep_files)
        run_note(trial->run, "its files are kept in %s", files);
    else
        leftovers_remove_folder(files);
    return has_run;
}

Run *trial_run(const TrialSetup *setup, const Case *c, const char *variant, GError **error)
{
    g_autoptr(Run) run = run_new(setup->job.ranks);
    run->case_name = c->name;
    run->variant = g_intern_string(variant);
    run->summary = c->summary;
    run->sources = c->folder;
    for (char **tag = c->tags; *tag; tag++)
        g_ptr_array_add(run->tags, g_strdup(*tag));
    bool needs_valgrind = c->needs_valgrind && g_str_equal(variant, "broken");
    const char *trouble = needs_valgrind ? valgrind_trouble() : NULL;
    if (trouble) {
        run_conclude(run, VERDICT_SKIP, "it needs Valgrind, which %s", trouble);
        return g_steal_pointer(&run);
    }
    if (run->ranks < c->min_ranks) {
        run_conclude(run, VERDICT_SKIP, "it needs at least %d ranks", c->min_ranks);
        return g_steal_pointer(&run);
    }
    g_autofree char *program = g_build_filename(setup->catalogue->folder, c->name, variant, NULL);
    if (access(program, X_OK) != 0) {
        g_set_error(error, CASE_ERROR, 0, "%s is missing; build it with make", program);
        return NULL;
    }
    g_autofree char *folder =
        g_build_filename(setup->report_folder, REPORT_RUNS_FOLDER, c->name, variant, NULL);
    g_autofree char *output = g_build_filename(folder, TRIAL_OUTPUT_NAME, NULL);
    g_autofree char *check_output = g_build_filename(folder, TRIAL_CHECK_NAME, NULL);
    run->folder = g_intern_string(folder);
    g_mkdir_with_parents(folder, 0777);
    unlink(output);
    unlink(check_output);

    Trial trial = {.setup = setup,
                   .c = c,
                   .run = run,
                   .program = program,
                   .output = output,
                   .check_output = check_output};
    if (!run_in_fresh_folder(&trial, error))
        return NULL;
    return g_steal_pointer(&run);
}
