/* h5clinic check: runs the catalogue, or some of its cases. */
#include <errno.h>
#include <unistd.h>

#include "catalogue/trial.h"
#include "cli/cli.h"
#include "cli/show_case.h"
#include "launch/interrupts.h"
#include "report/terminal.h"
#include "report/text.h"

enum { DEFAULT_RANKS = 4, DEFAULT_TIMEOUT = 600 };

static const char *const all_variants[] = {"broken", "fixed", NULL};

typedef struct {
    JobOptions job;
    char *workdir, *catalogue, *variant;
    char **settings;
    gboolean keep_files;
} CheckOptions;

static void clear_options(CheckOptions *options)
{
    job_options_clear(&options->job);
    g_free(options->workdir);
    g_free(options->catalogue);
    g_free(options->variant);
    g_strfreev(options->settings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CheckOptions, clear_options)

static bool read_options(CheckOptions *options, char ***arguments, GError **error)
{
    const GOptionEntry entries[] = {{"workdir", 0, 0, G_OPTION_ARG_FILENAME, &options->workdir,
                                     "Where cases write their files (the temporary folder)", "DIR"},
                                    {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->settings,
                                     "Set a case parameter; may be repeated", "NAME=NUMBER"},
                                    {"variant", 0, 0, G_OPTION_ARG_FILENAME, &options->variant,
                                     "Run only this variant", "broken|fixed"},
                                    {"keep-files", 0, 0, G_OPTION_ARG_NONE, &options->keep_files,
                                     "Keep the files that the cases write", NULL},
                                    {"catalogue", 0, 0, G_OPTION_ARG_FILENAME, &options->catalogue,
                                     "Use the cases built by make catalogue CATALOGUE=DIR", "DIR"},
                                    G_OPTION_ENTRY_NULL};
    job_options_init(&options->job);
    Usage usage = {
        "[CASE...]",
        "Run the broken and the fixed variant of each case, on 4 ranks unless -n says otherwise.",
        false, entries, options->job.entries};
    return parse_options(&usage, arguments, error);
}

static Status check_setup(const TrialSetup *setup, const char *variant, GError **error)
{
    if (!setup->catalogue->is_parallel)
        return USAGE_ERROR(error, "this HDF5 is serial-only, and the cases need one built with "
                                  "MPI; run make setup, or set HDF5_PKG to a parallel one");
    if (variant && !g_strv_contains(all_variants, variant))
        return USAGE_ERROR(error, "there is no variant named '%s'; give broken or fixed", variant);
    g_autofree char *inside = g_build_filename(setup->workdir, ".", NULL);
    if (access(inside, W_OK | X_OK) != 0)
        return USAGE_ERROR(
            error,
            "cannot write in %s: %s; choose another folder with --workdir (WORKDIR= for make)",
            setup->workdir, g_strerror(errno));
    return STATUS_OK;
}

static bool run_cases(const TrialSetup *setup, const GPtrArray *cases, const char *only_variant,
                      GPtrArray *runs, GError **error)
{
    unsigned total = cases->len * (only_variant ? 1 : 2);
    for (unsigned i = 0; i < 2 * cases->len && !interrupts_caught(); i++) {
        const Case *c = cases->pdata[i / 2];
        const char *variant = all_variants[i % 2];
        if (only_variant && !g_str_equal(variant, only_variant))
            continue;
        g_autofree char *name = printable(c->name);
        printf("[%*u/%u] %s %s ... ", snprintf(NULL, 0, "%u", total), runs->len + 1, total, name,
               variant);
        fflush(stdout);
        Run *run = trial_run(setup, c, variant, error);
        puts(run ? verdict_name(run->verdict) : "");
        if (!run)
            return false;
        g_ptr_array_add(runs, run);
    }
    return true;
}

/* A case that was asked for by name is shown in full, and otherwise only what did not pass. */
static void print_results(const GPtrArray *cases, const GPtrArray *runs, bool in_full,
                          const char *folder)
{
    g_autoptr(GString) text = g_string_new("\n");
    for (unsigned i = 0; i < cases->len; i++) {
        const Case *c = cases->pdata[i];
        for (unsigned j = 0; j < runs->len; j++) {
            const Run *run = runs->pdata[j];
            if (run->case_name == c->name && (in_full || run->verdict != VERDICT_PASS))
                show_run(text, run);
        }
        if (in_full)
            show_fix(text, c);
    }
    render_table(text, runs);
    g_string_append_c(text, '\n');
    append_printable(text, "Reports, output and traces are in %s", folder);
    g_string_append_c(text, '\n');
    render_totals(text, runs);
    fputs(text->str, stdout);
}

static Status run_and_report(TrialSetup *setup, const GPtrArray *cases, const CheckOptions *options,
                             bool in_full, GError **error)
{
    g_autoptr(ReportFolder) folder = report_folder_claim(options->job.out, error);
    if (!folder)
        return STATUS_USAGE;
    setup->report_folder = folder->path;
    g_autoptr(GPtrArray) runs = runs_new();
    interrupts_hold();
    if (!run_cases(setup, cases, options->variant, runs, error))
        return STATUS_USAGE;
    if (interrupts_caught())
        return STATUS_FAILED; /* and no report, which might pass for a whole one */
    print_results(cases, runs, in_full, folder->path);
    if (!report_folder_write(folder, runs, error))
        return STATUS_BLIND;
    if (runs_count(runs, VERDICT_FAIL) > 0)
        return STATUS_FAILED;
    return runs_count(runs, VERDICT_PASS) > 0 ? STATUS_OK : STATUS_BLIND;
}

Status command_check(char ***arguments, GError **error)
{
    g_auto(CheckOptions) options = {0};
    if (!read_options(&options, arguments, error))
        return STATUS_USAGE;
    g_autoptr(Catalogue) catalogue = catalogue_open(options.catalogue, error);
    g_autoptr(GPtrArray) cases = catalogue ? catalogue_load(catalogue, *arguments, error) : NULL;
    if (!cases)
        return STATUS_USAGE;
    for (char **setting = options.settings; setting && *setting; setting++)
        if (!cases_set_parameter(cases, *setting, error))
            return STATUS_USAGE;

    TrialSetup setup = {.catalogue = catalogue,
                        .job = {.ranks = DEFAULT_RANKS, .timeout = DEFAULT_TIMEOUT},
                        .workdir = options.workdir ? options.workdir : g_get_tmp_dir(),
                        .keep_files = options.keep_files};
    if (check_setup(&setup, options.variant, error) != STATUS_OK ||
        !job_options_apply(&options.job, catalogue->launcher, &setup.job, error))
        return STATUS_USAGE;
    return run_and_report(&setup, cases, &options, (*arguments)[0] != NULL, error);
}
