#include "cli/show_case.h"

#include "catalogue/trial.h"
#include "report/terminal.h"
#include "report/text.h"

enum { OUTPUT_LINES_SHOWN = 6 };

static void append_last_lines(GString *out, const char *prefix, char *text, unsigned most)
{
    g_auto(GStrv) lines = g_strsplit(g_strchomp(g_strdelimit(text, "\t\r", ' ')), "\n", -1);
    unsigned count = g_strv_length(lines);
    for (unsigned i = count - MIN(count, most); i < count; i++) {
        append_printable(out, "%s%s", prefix, lines[i]);
        g_string_append_c(out, '\n');
    }
}

static void show_data_check(GString *out, const Run *run)
{
    g_autofree char *path = g_build_filename(run->folder, TRIAL_CHECK_NAME, NULL);
    g_autofree char *text = NULL;
    if (g_file_get_contents(path, &text, NULL, NULL))
        append_last_lines(out, "data check: ", text, OUTPUT_LINES_SHOWN);
}

void show_run(GString *out, const Run *run)
{
    append_printable(out, "== %s %s: %s", run->case_name, run->variant, verdict_name(run->verdict));
    if (run->reason)
        append_printable(out, ": %s", run->reason);
    else
        append_printable(out, ", symptom %s", symptom_name(run->symptom));
    g_string_append_c(out, '\n');
    if (run->verdict != VERDICT_SKIP) {
        render_diagnosis(out, run);
        if (run->symptom == SYMPTOM_OK || run->symptom == SYMPTOM_WRONG_DATA)
            show_data_check(out, run);
        append_printable(out, "output: %s/" TRIAL_OUTPUT_NAME, run->folder);
        g_string_append_c(out, '\n');
    }
    g_string_append_c(out, '\n');
}

void show_fix(GString *out, const Case *c)
{
    char *command[] = {"diff",    "-u", "--label=broken.c", "--label=fixed.c", "broken.c",
                       "fixed.c", NULL};
    g_autofree char *difference = NULL;
    g_autoptr(GError) error = NULL;
    append_printable(out, "== %s: the fix", c->name);
    g_string_append_c(out, '\n');
    if (g_spawn_sync(c->folder, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &difference, NULL,
                     NULL, &error))
        append_last_lines(out, "", difference, UINT_MAX);
    else
        append_last_lines(out, "", error->message, UINT_MAX);
    g_string_append_c(out, '\n');
}
