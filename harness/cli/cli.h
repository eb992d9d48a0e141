/* The commands, and what they share. */
#ifndef H5CLINIC_CLI_CLI_H
#define H5CLINIC_CLI_CLI_H

#include <stdio.h>

#include "launch/job.h"
#include "report/folder.h"
#include "rules/suppression.h"

typedef enum {
    STATUS_OK = 0,
    STATUS_FAILED = 1, /* a case, the program, or an error finding */
    STATUS_USAGE = 2,
    STATUS_BLIND = 99, /* h5clinic could not do its job */
} Status;

/* `*arguments` starts with the command's name, and is the caller's to free. An `error` is
 * printed as one line, and names the cause and the remedy. */
typedef Status Command(char ***arguments, GError **error);
Command command_check, command_run, command_record, command_analyze, command_list, command_explain;

#define USAGE_ERROR(error, ...)                                                                    \
    (g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, __VA_ARGS__), STATUS_USAGE)

/* Parses the options, and leaves the operands in `*arguments`, without the command's name. With
 * `stops_at_operand`, everything from the first operand on is left alone. `shared` may be NULL. */
typedef struct {
    const char *operands;
    const char *summary;
    bool stops_at_operand;
    const GOptionEntry *entries, *shared;
} Usage;
bool parse_options(const Usage *usage, char ***arguments, GError **error);

#define OUT_OPTION(place)                                                                          \
    {                                                                                              \
        "out", 0, 0, G_OPTION_ARG_FILENAME, place, "Folder for the reports (h5clinic-report)",     \
            "DIR"                                                                                  \
    }
#define VALGRIND_OPTION(place)                                                                     \
    {                                                                                              \
        "valgrind", 0, 0, G_OPTION_ARG_NONE, place, "Run under Valgrind's Memcheck", NULL          \
    }
#define COMPARE_ALL_OPTION(place)                                                                  \
    {                                                                                              \
        "compare-all", 0, 0, G_OPTION_ARG_NONE, place,                                             \
            "Keep all written values, to compare overlaps", NULL                                   \
    }

/* The options that `check` and `run` share, as given. */
typedef struct {
    char *ranks, *out, *launcher, *timeout;
    gboolean valgrind, compare_all;
    char **launcher_command;
    GOptionEntry entries[7];
} JobOptions;

void job_options_init(JobOptions *options);
void job_options_clear(JobOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JobOptions, job_options_clear)

/* Checks the options and fills in `job`, whose rank count and timeout are the defaults. */
bool job_options_apply(JobOptions *options, const char *default_launcher, Job *job, GError **error);

/* The same for a user's program, `job->program`, which is looked for and chooses the launcher. */
Status set_up_job(Job *job, JobOptions *options, GError **error);

/* Which findings fail a user's program: the options that `run` and `analyze` share. */
typedef struct {
    char **lines, **files, *severity; /* as given */
    Suppressions *suppressions;
    Severity fail_on;
    GOptionEntry entries[3];
} Gate;

#define GATE_OPTIONS(gate) (gate).entries[0], (gate).entries[1], (gate).entries[2]

void gate_init(Gate *gate);
void gate_clear(Gate *gate);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gate, gate_clear)

/* Checks the options and reads the files, so that a mistake shows before the job has run. */
bool gate_read(Gate *gate, GError **error);

/* Judges a user's program, prints its diagnosis and writes its reports. */
Status conclude_program(Run *run, const Gate *gate, const ReportFolder *folder, FILE *stream,
                        GError **error);

/* Removes a sweep's logs and first loss from a report's trace folder, where they would pass for the
 * next job's. */
void remove_earlier_sweep(const char *traces);

#endif
