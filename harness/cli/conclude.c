#include "catalogue/judge.h"
#include "cli/cli.h"
#include "report/terminal.h"
#include "report/text.h"

Status conclude_program(Run *run, const ReportFolder *folder, FILE *stream, GError **error)
{
    judge_program(run);
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_ptr_array_add(runs, run);
    bool is_written = report_folder_write(folder, runs, error);

    g_autoptr(GString) text = g_string_new(NULL);
    render_diagnosis(text, run);
    if (is_written) {
        append_printable(text, "h5clinic: reports are in %s", folder->path);
        g_string_append_c(text, '\n');
    }
    render_conclusion(text, run);
    fputs(text->str, stream);

    if (!is_written || (run->blind_spot && findings_count(run->findings, SEVERITY_ERROR) == 0))
        return STATUS_BLIND;
    return run->verdict == VERDICT_PASS ? STATUS_OK : STATUS_FAILED;
}
