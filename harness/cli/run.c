/* h5clinic run: diagnoses the user's own program. Everything of ours goes to standard error. */
#include "catalogue/catalogue.h"
#include "cli/cli.h"
#include "launch/examine.h"
#include "launch/file_system.h"
#include "launch/interrupts.h"
#include "launch/launcher.h"
#include "report/colour.h"
#include "report/terminal.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Injection, injection_clear)

static Symptom examine_with_gate(Run *run, const Job *job, const JobResult *result)
{
    const Gate *gate = job->context;
    return examine(run, &(Examination){.trace_folder = job->recording.trace_folder,
                                       .ranks = job->ranks,
                                       .result = result,
                                       .suppressions = gate->suppressions});
}

static void report_stall(const Job *job, double seconds)
{
    g_autoptr(Run) so_far = run_new(job->ranks);
    examine_with_gate(so_far, job, &(JobResult){.ending = JOB_RUNNING});
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "h5clinic: no HDF5 or MPI call has begun or ended for %g s, but no deadlock is "
                    "proven, so the job goes on. So far:\n",
                    seconds);
    render_diagnosis(text, so_far);
    print_coloured(text->str, stderr);
}

static void note_ending(Run *run, const Job *job, const JobResult *result)
{
    if (result->ending == JOB_DEADLOCKED)
        run_note(run, "h5clinic ended the job after %.1f s, having proven a deadlock",
                 result->seconds);
    else if (result->ending == JOB_TIMED_OUT)
        run_note(run, "h5clinic ended the job at its timeout of %g s; no deadlock was proven",
                 job->timeout);
    else if (result->ending == JOB_INTERRUPTED)
        run_note(run, "the job was interrupted");
    else if (result->status != 0)
        run_note(run, "the launcher exited with status %d", result->status);
}

/* MPICH's launcher also looks for a bare name in the current folder; execvp does not. */
static bool find_program(char **program)
{
    g_autofree char *found = g_find_program_in_path(*program);
    g_autofree char *here = g_build_filename(".", *program, NULL);
    if (found || !g_file_test(here, G_FILE_TEST_IS_REGULAR) ||
        !g_file_test(here, G_FILE_TEST_IS_EXECUTABLE))
        return found;
    g_free(*program);
    *program = g_steal_pointer(&here);
    return true;
}

static Status run_program(Job *job, const ReportFolder *folder, GError **error)
{
    g_autofree char *traces = g_build_filename(folder->path, REPORT_TRACE_FOLDER, NULL);
    remove_earlier_sweep(traces);
    job->recording.trace_folder = traces;
    JobResult result;
    if (!job_run(job, &result, error))
        return STATUS_USAGE;
    interrupts_release();

    g_autoptr(Run) run = run_new(job->ranks);
    run->program = g_intern_string(job->program[0]);
    run->folder = g_intern_string(traces);
    run->seconds = result.seconds;
    if (job->recording.injection.folder)
        run->file_system = file_system_of(job->recording.injection.folder);
    run->symptom = examine_with_gate(run, job, &result);
    note_ending(run, job, &result);
    return conclude_program(run, job->context, folder, stderr, error);
}

/* The launcher of the program's own MPI, or else the one that h5clinic was built with. */
static char *default_launcher(const char *program)
{
    g_autofree char *own = launcher_of_program(program);
    if (own)
        return g_shell_quote(own);
    g_autoptr(Catalogue) catalogue = catalogue_open(NULL, NULL);
    return g_strdup(catalogue ? catalogue->launcher : "mpiexec");
}

Status set_up_job(Job *job, JobOptions *options, GError **error)
{
    if (!job->program[0])
        return USAGE_ERROR(error, "no program was given; write %s -n 4 -- ./app", g_get_prgname());
    if (!find_program(job->program))
        return USAGE_ERROR(error, "%s is not an executable file; check its path", job->program[0]);
    g_autofree char *launcher = options->launcher ? NULL : default_launcher(job->program[0]);
    return job_options_apply(options, launcher, job, error) &&
                   injection_check(&job->recording.injection, job->ranks, error)
               ? STATUS_OK
               : STATUS_USAGE;
}

Status command_run(char ***arguments, GError **error)
{
    g_auto(JobOptions) options;
    g_auto(Gate) gate;
    g_auto(Injection) injection = {0};
    job_options_init(&options);
    gate_init(&gate);
    const GOptionEntry entries[] = {GATE_OPTIONS(gate), INJECTION_OPTIONS(&injection),
                                    G_OPTION_ENTRY_NULL};
    Usage usage = {"-- PROGRAM [ARG...]",
                   "Run an unmodified MPI program and diagnose its use of HDF5. Without -n it gets "
                   "1 rank, or the tasks of the Slurm allocation.",
                   true, entries, options.entries};
    if (!parse_options(&usage, arguments, error) || !gate_read(&gate, error))
        return STATUS_USAGE;
    Job job = {.ranks = MAX(launcher_allocated_ranks(), 1),
               .recording.injection = injection,
               .program = *arguments,
               .on_stall = report_stall,
               .context = &gate};
    if (set_up_job(&job, &options, error) != STATUS_OK)
        return STATUS_USAGE;
    g_autoptr(ReportFolder) folder = report_folder_claim(options.out, error);
    return folder ? run_program(&job, folder, error) : STATUS_USAGE;
}
