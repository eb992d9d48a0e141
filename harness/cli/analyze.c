/* h5clinic analyze: diagnoses a job from the traces that it left. */
#include "cli/cli.h"
#include "launch/examine.h"

Status command_analyze(char ***arguments, GError **error)
{
    g_autofree char *out = NULL;
    const GOptionEntry entries[] = {OUT_OPTION(&out), G_OPTION_ENTRY_NULL};
    Usage usage = {"TRACE_DIR", "Diagnose a job from its traces.", false, entries, NULL};
    if (!parse_options(&usage, arguments, error))
        return STATUS_USAGE;
    const char *traces = (*arguments)[0];
    if (g_strv_length(*arguments) != 1)
        return USAGE_ERROR(error, "one trace folder is needed; write h5clinic analyze DIR");
    g_autoptr(GPtrArray) readable = trace_open_folder(traces, error);
    if (!readable)
        return STATUS_USAGE;
    if (readable->len == 0)
        return USAGE_ERROR(
            error, "%s holds no traces; give the folder that h5clinic record wrote to", traces);
    g_autoptr(ReportFolder) folder = report_folder_claim(out, error);
    if (!folder)
        return STATUS_USAGE;

    g_autoptr(Run) run = run_new(0);
    run->program = run->folder = g_intern_string(traces);
    run->symptom = examine_job(run, traces, 0, NULL);
    return conclude_program(run, folder, stdout, error);
}
