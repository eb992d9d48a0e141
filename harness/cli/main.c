#include <locale.h>

#include "cli/cli.h"
#include "launch/interrupts.h"
#include "report/text.h"

static const struct {
    const char *name;
    Command *run;
    const char *usage;
} commands[] = {
    {"run", command_run, "[-n N] -- PROGRAM [ARG...]       diagnose your own program"},
    {"check", command_check, "[-n N] [CASE...]               run the catalogue of known failures"},
    {"record", command_record,
     "--trace DIR -- PROGRAM ...    record one rank, under your own launcher"},
    {"analyze", command_analyze, "TRACE_DIR                    diagnose a recorded job"},
    {"list", command_list, "                                list the cases and the rules"},
    {"explain", command_explain, "RULE_OR_CASE                 explain one"},
};

static Status print_help(void)
{
    puts("h5clinic finds the faults in programs that use parallel HDF5.\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        printf("  h5clinic %s %s\n", commands[i].name, commands[i].usage);
    puts("\nh5clinic COMMAND --help lists a command's options.");
    return STATUS_OK;
}

static Status dispatch(char ***arguments, GError **error)
{
    static const char *const help[] = {"--help", "-h", "help", NULL};
    const char *name = (*arguments)[0];
    if (!name)
        return USAGE_ERROR(error, "no command was given; see h5clinic --help");
    if (g_strv_contains(help, name))
        return print_help();
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(commands[i].name, name))
            return commands[i].run(arguments, error);
    return USAGE_ERROR(error, "there is no command named '%s'; see h5clinic --help", name);
}

int main(int count, char **words)
{
    setlocale(LC_CTYPE, ""); /* for GLib's help text; numbers keep their decimal point */
    g_auto(GStrv) arguments = g_strdupv(words + (count > 0));
    g_autoptr(GError) error = NULL;
    Status status = dispatch(&arguments, &error);
    if (error) {
        g_autofree char *message = printable(error->message);
        fflush(stdout);
        fprintf(stderr, "h5clinic: %s\n", message);
    }
    interrupts_pass_on();
    return (int)status;
}
