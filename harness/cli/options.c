#include <string.h>

#include "cli/cli.h"
#include "cli/commands.h"
#include "launch/valgrind.h"

static void drop_first(char **arguments)
{
    g_free(arguments[0]);
    memmove(arguments, arguments + 1,
            g_strv_length(arguments + 1) * sizeof *arguments + sizeof *arguments);
}

bool parse_options(const Usage *usage, char ***arguments, GError **error)
{
    g_autofree char *name = g_strconcat("h5clinic ", (*arguments)[0], NULL);
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(usage->operands);
    g_option_context_set_summary(context, usage->summary);
    g_option_context_set_description(context, command_examples((*arguments)[0]));
    g_option_context_set_strict_posix(context, usage->stops_at_operand);
    if (usage->shared)
        g_option_context_add_main_entries(context, usage->shared, NULL);
    g_option_context_add_main_entries(context, usage->entries, NULL);
    g_autoptr(GError) refusal = NULL;
    if (!g_option_context_parse_strv(context, arguments, &refusal)) {
        g_set_error(error, G_OPTION_ERROR, refusal->code, "%s; see %s --help", refusal->message,
                    name);
        return false;
    }
    drop_first(*arguments);
    if (g_strcmp0((*arguments)[0], "--") == 0)
        drop_first(*arguments);
    return true;
}

/* G_OPTION_ARG_FILENAME passes any bytes through, whatever the locale. */
void job_options_init(JobOptions *options)
{
    *options = (JobOptions){
        .entries = {
            {"ranks", 'n', 0, G_OPTION_ARG_FILENAME, &options->ranks, "Number of MPI ranks", "N"},
            OUT_OPTION(&options->out),
            {"launcher", 0, 0, G_OPTION_ARG_FILENAME, &options->launcher,
             "MPI launcher, without its rank count", "'CMD'"},
            {"timeout", 0, 0, G_OPTION_ARG_FILENAME, &options->timeout,
             "End a job after this many seconds; 0 for never", "S"},
            VALGRIND_OPTION(&options->valgrind),
            COMPARE_ALL_OPTION(&options->compare_all),
        }};
}

void job_options_clear(JobOptions *options)
{
    g_free(options->ranks);
    g_free(options->out);
    g_free(options->launcher);
    g_free(options->timeout);
    g_strfreev(options->launcher_command);
}

static Status read_numbers(const JobOptions *options, Job *job, GError **error)
{
    int64_t ranks = job->ranks;
    if (options->ranks &&
        !g_ascii_string_to_signed(options->ranks, 10, 1, MODEL_MAX_RANKS, &ranks, NULL))
        return USAGE_ERROR(
            error, "'%s' is no rank count; give -n (NP= for make) a whole number from 1 to %d",
            options->ranks, MODEL_MAX_RANKS);
    job->ranks = (int)ranks;
    char *end = NULL;
    if (options->timeout)
        job->timeout = g_ascii_strtod(options->timeout, &end);
    if (options->timeout && (end == options->timeout || *end || !(job->timeout >= 0)))
        return USAGE_ERROR(error, "'%s' is no timeout; give --timeout a number of seconds",
                           options->timeout);
    return STATUS_OK;
}

/* The launcher's path is made absolute, because cases run in another folder. */
static Status find_tools(JobOptions *options, const char *launcher, GError **error)
{
    if (!g_shell_parse_argv(launcher, NULL, &options->launcher_command, NULL))
        return USAGE_ERROR(error,
                           "the launcher '%s' is empty or has an open quote; give --launcher a "
                           "command such as mpiexec",
                           launcher);
    char *found = g_find_program_in_path(options->launcher_command[0]);
    if (!found)
        return USAGE_ERROR(error,
                           "the MPI launcher %s was not found; run make setup, or name yours with "
                           "--launcher (MPIEXEC= for make)",
                           options->launcher_command[0]);
    g_free(options->launcher_command[0]);
    options->launcher_command[0] = found;
    const char *trouble = options->valgrind ? valgrind_trouble() : NULL;
    if (trouble)
        return USAGE_ERROR(error, "valgrind %s; run make setup, or leave out --valgrind", trouble);
    return STATUS_OK;
}

bool job_options_apply(JobOptions *options, const char *default_launcher, Job *job, GError **error)
{
    if (read_numbers(options, job, error) != STATUS_OK ||
        find_tools(options, options->launcher ? options->launcher : default_launcher, error) !=
            STATUS_OK)
        return false;
    job->launcher = options->launcher_command;
    job->recording.valgrind = options->valgrind;
    job->recording.compare_all = options->compare_all;
    return true;
}
