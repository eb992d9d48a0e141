/* h5clinic sweep: kills the user's program at each of its writes in turn, and checks what is left.
 */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "launch/interrupts.h"
#include "launch/launcher.h"
#include "launch/leftovers.h"
#include "launch/sweep.h"

#define OUTPUT_LOG "output.log"
#define CHECK_LOG "check.log"

Command command_sweep;

typedef struct {
    JobOptions job;
    char *check, *from, *workdir, *fault, *points;
    char **faults;
} SweepOptions;

static void clear_options(SweepOptions *options)
{
    job_options_clear(&options->job);
    g_free(options->check);
    g_free(options->from);
    g_free(options->workdir);
    g_free(options->fault);
    g_free(options->points);
    g_strfreev(options->faults);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SweepOptions, clear_options)

static bool read_options(SweepOptions *options, Gate *gate, char ***arguments, GError **error)
{
    const GOptionEntry entries[] = {
        {"check", 0, 0, G_OPTION_ARG_FILENAME, &options->check,
         "Shell command that succeeds if the files in its current folder are good", "'CMD'"},
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &options->from,
         "Start each run with a copy of this folder's files (none)", "DIR"},
        {"workdir", 0, 0, G_OPTION_ARG_FILENAME, &options->workdir,
         "Where the scratch folders are made (the temporary folder)", "DIR"},
        {"fault", 0, 0, G_OPTION_ARG_FILENAME, &options->fault,
         "Sweep kill, write=ENOSPC or close=EIO; add ,rank=R for one rank only (kill)", "FAULT"},
        {"points", 0, 0, G_OPTION_ARG_FILENAME, &options->points,
         "Try only this many points, evenly spread (all)", "N"},
        INJECT_OPTION(&options->faults),
        GATE_OPTIONS(*gate),
        G_OPTION_ENTRY_NULL};
    job_options_init(&options->job);
    Usage usage = {.operands = "--check 'CMD' -- PROGRAM [ARG...]",
                   .summary = "Kill a program at each of its writes in turn, each time in a new "
                              "scratch folder, and count the crashes that lose data.",
                   .stops_at_operand = true,
                   .entries = entries,
                   .shared = options->job.entries};
    return parse_options(&usage, arguments, error) && gate_read(gate, error);
}

static Status check_source(const char *from, const char *workdir, GError **error)
{
    g_autofree char *source = realpath(from, NULL);
    if (!source || !g_file_test(source, G_FILE_TEST_IS_DIR))
        return USAGE_ERROR(error, "%s is no folder; give --from the folder of the program's files",
                           from);
    g_autofree char *scratch = realpath(workdir, NULL);
    g_autofree char *inside = g_build_filename(source, "/", NULL);
    if (scratch && (g_str_equal(scratch, source) || g_str_has_prefix(scratch, inside)))
        return USAGE_ERROR(error, "%s would be copied into itself; choose a --workdir outside it",
                           from);
    return STATUS_OK;
}

static Status set_up_sweep(Sweep *sweep, const SweepOptions *options, GError **error)
{
    if (!options->check || !g_strstrip(options->check)[0])
        return USAGE_ERROR(error, "no check was given; add --check 'CMD', with a command that "
                                  "fails when data is lost");
    guint64 limit = 0;
    if (options->points &&
        !g_ascii_string_to_unsigned(options->points, 10, 1, INT_MAX, &limit, NULL))
        return USAGE_ERROR(error, "'%s' is no number of points; give --points a number from 1",
                           options->points);
    sweep->limit = (unsigned)limit;
    sweep->files = options->from;
    sweep->workdir = options->workdir ? options->workdir : launcher_common_folder();
    sweep->job.recording.injection.faults = options->faults;
    const char *fault = options->fault ? options->fault : "kill";
    g_auto(GStrv) all = injection_faults_with(options->faults, fault);
    if (!fault_parse_swept(fault, &sweep->fault, error) ||
        !injection_check(&(Injection){.faults = all, .folder = "."}, sweep->job.ranks, error))
        return STATUS_USAGE;
    return options->from ? check_source(options->from, sweep->workdir, error) : STATUS_OK;
}

/* The check runs in the scratch folder, but its program is named from here, as PROGRAM is. */
static char *check_script(const char *check)
{
    g_autofree char *first = g_strndup(check, strcspn(check, " \t"));
    if (first[0] == '/' || !strchr(first, '/') || access(first, X_OK) != 0)
        return g_strdup(check);
    g_autofree char *here = g_get_current_dir();
    g_autofree char *quoted = g_shell_quote(here);
    return g_strconcat(quoted, "/", check, NULL);
}

static void show_progress(unsigned number, unsigned total)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "h5clinic: point %u of %u%c", number, total, number < total ? '\r' : '\n');
    else if (number == 1)
        fprintf(stderr, "h5clinic: trying %u point%s, with one run each\n", total, plural(total));
}

/* The verdict rests on the check, so it stands even where the probe saw no HDF5 call. */
static void find_gaps(Run *run)
{
    g_autofree char *unseen = g_steal_pointer(&run->blind_spot);
    if (unseen)
        g_ptr_array_add(run->not_checked, g_strconcat("the rules, as ", unseen, NULL));
    unsigned unchecked = sweep_count(run->sweep, CRASH_UNCHECKED);
    if (run->sweep->len == 0)
        run->blind_spot =
            g_strdup("nothing was swept, as the program wrote no file below its current folder");
    else if (unchecked > 0 && run->symptom == SYMPTOM_OK)
        run->blind_spot = g_strdup_printf("%u of the points could not be checked", unchecked);
}

/* A program that misses its files may end before its first HDF5 call, and the probe is not to
 * blame. */
static void explain_failure(Run *run, const char *output)
{
    static const char failure[] = "nothing was swept, as the program fails even undisturbed";
    run_note(run,
             "%s; it runs in a scratch folder, with the files of --from, and its output is in %s",
             failure, output);
    if (run->blind_spot && !run->hdf5) {
        g_free(run->blind_spot);
        run->blind_spot = g_strdup(failure);
    }
}

void remove_earlier_sweep(const char *traces)
{
    g_autofree char *output = g_build_filename(traces, OUTPUT_LOG, NULL);
    g_autofree char *check_output = g_build_filename(traces, CHECK_LOG, NULL);
    g_autofree char *loss = g_build_filename(traces, SWEEP_LOSS_FOLDER, NULL);
    unlink(output);
    unlink(check_output);
    leftovers_remove_folder(loss);
}

static Status sweep_and_report(Sweep sweep, const Gate *gate, const ReportFolder *folder,
                               GError **error)
{
    g_autofree char *traces = g_build_filename(folder->path, REPORT_TRACE_FOLDER, NULL);
    g_autofree char *output = g_build_filename(traces, OUTPUT_LOG, NULL);
    g_autofree char *check_output = g_build_filename(traces, CHECK_LOG, NULL);
    sweep.job.recording.trace_folder = traces;
    sweep.job.output = output;
    sweep.check_output = check_output;
    sweep.suppressions = gate->suppressions;
    remove_earlier_sweep(traces);

    g_autoptr(Run) run = run_new(sweep.job.ranks);
    run->program = g_intern_string(sweep.job.program[0]);
    /* The program starts in the scratch folder, but keeps the user's name for it in the reports. */
    g_free(sweep.job.program[0]);
    sweep.job.program[0] = g_find_program_in_path(run->program);
    run->folder = g_intern_string(traces);
    SweepEnding ending = sweep_run(&sweep, run, error);
    if (ending == SWEEP_ERROR)
        return STATUS_USAGE;
    if (ending == SWEEP_INTERRUPTED)
        return STATUS_FAILED; /* and no report, which might pass for a whole one */
    interrupts_release();
    if (ending == SWEEP_CHECK_FAILS)
        return USAGE_ERROR(error,
                           "the check fails even after an undisturbed run; it runs in the scratch "
                           "folder, and what it printed is in %s",
                           check_output);
    if (ending == SWEEP_JOB_FAILS)
        explain_failure(run, output);
    else
        find_gaps(run);
    return conclude_program(run, gate, folder, stderr, error);
}

Status command_sweep(char ***arguments, GError **error)
{
    g_auto(SweepOptions) options = {0};
    g_auto(Gate) gate;
    gate_init(&gate);
    if (!read_options(&options, &gate, arguments, error))
        return STATUS_USAGE;
    Sweep sweep = {.job = {.ranks = MAX(launcher_allocated_ranks(), 1), .program = *arguments},
                   .on_point = show_progress};
    if (set_up_job(&sweep.job, &options.job, error) != STATUS_OK ||
        set_up_sweep(&sweep, &options, error) != STATUS_OK)
        return STATUS_USAGE;
    g_autofree char *script = check_script(options.check);
    sweep.check = (char *[]){"sh", "-c", script, NULL};
    g_autoptr(ReportFolder) folder = report_folder_claim(options.job.out, error);
    return folder ? sweep_and_report(sweep, &gate, folder, error) : STATUS_USAGE;
}
