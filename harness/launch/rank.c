#include "launch/rank.h"

#include <errno.h>
#include <inttypes.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "launch/layout.h"
#include "launch/leftovers.h"
#include "launch/trace_jobs.h"
#include "launch/valgrind.h"
#include "launch/witness.h"
#include "launch/witness_process.h"
#include "trace/process.h"

/* Marks a job's ranks on the watchdog's host, and all that they start, with the job's end order. */
#define END_ORDER_VARIABLE "H5CLINIC_END_ORDER"

void recording_add_command(const Recording *recording, uint64_t end_order, GStrvBuilder *command)
{
    g_autofree char *self = layout_executable();
    g_autofree char *folder = g_canonicalize_filename(recording->trace_folder, NULL);
    char machine[TRACE_MACHINE_BYTES];
    process_machine(machine);
    g_autofree char *watcher = g_strdup_printf("%s,%" PRIx64, machine, end_order);
    g_strv_builder_add_many(command, self, "record", "--trace", folder, "--watched-from", watcher,
                            NULL);
    if (recording->valgrind)
        g_strv_builder_add(command, "--valgrind");
    if (recording->compare_all)
        g_strv_builder_add(command, "--compare-all");
    if (recording->yield)
        g_strv_builder_add(command, "--yield");
    injection_add_options(&recording->injection, command);
    g_strv_builder_add(command, "--");
}

static void append_to_variable(const char *variable, const char *item)
{
    const char *earlier = g_getenv(variable);
    g_autofree char *value =
        earlier && earlier[0] ? g_strconcat(earlier, ":", item, NULL) : g_strdup(item);
    g_setenv(variable, value, TRUE);
}

/* Ours go last, so that the user's preloads see the program's calls first, as they would without
 * us. LD_PRELOAD cannot hold a space, but LD_LIBRARY_PATH can. */
static bool preload(const char *name, GError **error)
{
    g_autofree char *folder = layout_libraries();
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (access(path, R_OK) != 0) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT, "%s is missing; build it with make",
                    path);
        return false;
    }
    if (strchr(path, ' '))
        append_to_variable("LD_LIBRARY_PATH", folder);
    append_to_variable("LD_PRELOAD", strchr(path, ' ') ? name : path);
    return true;
}

/* A rank may be bound to one core, so it is the launcher's cores that count. */
static bool host_is_oversubscribed(void)
{
    static const char *const variables[] = {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS",
                                            "SLURM_STEP_TASKS_PER_NODE"};
    const char *local_ranks = NULL;
    for (size_t i = 0; !local_ranks && i < G_N_ELEMENTS(variables); i++)
        local_ranks = g_getenv(variables[i]);
    cpu_set_t cores;
    return local_ranks && sched_getaffinity(getppid(), sizeof cores, &cores) == 0 &&
           strtol(local_ranks, NULL, 10) > CPU_COUNT(&cores);
}

/* Open MPI has a setting for it. */
static bool stop_spinning(GError **error)
{
    g_setenv("OMPI_MCA_mpi_yield_when_idle", "1", FALSE);
    return preload("libh5clinic-yield.so", error);
}

static void arrange_witness(const Recording *recording, const char *trace_folder)
{
    char machine[TRACE_MACHINE_BYTES];
    process_machine(machine);
    g_auto(GStrv) watcher =
        g_strsplit(recording->watched_from ? recording->watched_from : "", ",", 2);
    uint64_t end_order = watcher[0] && watcher[1] ? strtoull(watcher[1], NULL, 16) : 0;
    if (g_strcmp0(watcher[0], machine) != 0)
        witness_leave_beside(trace_folder, witness_patience(recording->valgrind), end_order);
    else if (end_order)
        g_setenv(END_ORDER_VARIABLE, watcher[1], TRUE);
}

bool ranks_kill_here(uint64_t end_order)
{
    g_autofree char *mark = g_strdup_printf(END_ORDER_VARIABLE "=%" PRIx64, end_order);
    return leftovers_kill_marked(mark);
}

void rank_execute(const Recording *recording, char **program, GError **error)
{
    g_autofree char *folder = g_canonicalize_filename(recording->trace_folder, NULL);
    /* The watchdog has made the folder on its own host. */
    if (recording->watched_from && !g_file_test(folder, G_FILE_TEST_EXISTS))
        fprintf(stderr,
                "h5clinic: %s does not share %s, so its traces stay there and no deadlock can be "
                "proven; give --out a folder on a shared file system\n",
                g_get_host_name(), folder);
    if (g_mkdir_with_parents(folder, 0700) != 0 || access(folder, W_OK) != 0) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
                    "cannot write traces to %s: %s; choose another folder with --trace", folder,
                    g_strerror(errno));
        return;
    }
    g_autofree char *job = g_strdup_printf("%" PRIx64, job_number_of_rank());
    g_setenv(TRACE_FOLDER_VARIABLE, folder, TRUE);
    g_setenv(PROCESS_JOB_VARIABLE, job, TRUE);
    /* AddressSanitizer refuses to start behind a preload, lest it hide malloc. Ours do not. */
    append_to_variable("ASAN_OPTIONS", "verify_asan_link_order=0");
    if (recording->compare_all)
        g_setenv(TRACE_COMPARE_ALL_VARIABLE, "1", TRUE);
    if (!preload("libh5clinic-probe.so", error) ||
        ((recording->yield || host_is_oversubscribed()) && !stop_spinning(error)) ||
        (injection_set_up_rank(&recording->injection, folder) &&
         !preload(INJECTION_LIBRARY, error)))
        return;

    arrange_witness(recording, folder);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (recording->valgrind)
        valgrind_add_command(builder, folder);
    g_strv_builder_addv(builder, (const char **)program);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    execvp(command[0], command);
    g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "cannot run %s: %s; check its path",
                command[0], g_strerror(errno));
}
