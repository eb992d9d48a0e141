#include "tests/system/shell.h"

#include <signal.h>
#include <sys/wait.h>

#include "launch/layout.h"

static const char *built(const char *relative)
{
    g_autofree char *self = layout_executable();
    g_autofree char *folder = g_path_get_dirname(self);
    g_autofree char *path = g_canonicalize_filename(relative, folder);
    return g_intern_string(path);
}

const char *scenarios_program(void)
{
    return built("scenarios");
}

/* A make that was started in the background hands down an ignored SIGINT. */
static void restore_interrupt(void *unused)
{
    (void)unused;
    signal(SIGINT, SIG_DFL);
}

Outcome shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *script = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *source = g_get_current_dir();
    g_setenv("SOURCE", source, TRUE);
    g_setenv("H5CLINIC", built("../bin/h5clinic"), TRUE);
    g_setenv("SCENARIOS", scenarios_program(), TRUE);

    char *command[] = {"timeout", "--foreground", "200", "bash", "-c", script, NULL};
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    int status = 0;
    ck_assert(g_spawn_sync(scratch("."), command, NULL, G_SPAWN_SEARCH_PATH, restore_interrupt,
                           NULL, &out, &err, &status, NULL));
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     g_intern_string(out), g_intern_string(err)};
}

json_t *reported_run(size_t index)
{
    json_t *report = json_load_file(scratch("h5clinic-report/report.json"), 0, NULL);
    json_t *run = json_array_get(json_object_get(report, "runs"), index);
    ck_assert_msg(run, "the report has no run %zu", index);
    return run;
}
