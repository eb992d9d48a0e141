#include "launch/job.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "launch/interrupts.h"
#include "launch/launcher.h"
#include "launch/leftovers.h"
#include "launch/valgrind.h"
#include "launch/watchdog.h"
#include "launch/witness.h"
#include "trace/process.h"

/* All in seconds. */
static const double LOOK_INTERVAL = 0.05;
static const double LONGEST_LOOK_INTERVAL = 1;
static const double FIRST_STALL_REPORT = 10;
static const double GRACE_AFTER_DEADLOCK = 0.5;
static const double GRACE = 3; /* for a program's own signal handler to finish */
static const double GRACE_FOR_CLEAN_UP = 15;

enum { SIGNAL_STATUS_BASE = 128 };

static bool is_ours(const char *name)
{
    static const char pattern[] = "^(process-\\d+-\\w{6}\\" TRACE_SUFFIX "|" TESTIMONY_PREFIX
                                  "\\d+-\\w{6}|" QUESTION_NAME ")$";
    return g_regex_match_simple(pattern, name, G_REGEX_RAW, 0) || valgrind_wrote(name) ||
           injection_wrote(name);
}

/* Traces hold samples of the user's data, so only the owner may read the folder. */
static bool prepare_trace_folder(const char *folder, GError **error)
{
    g_mkdir_with_parents(folder, 0700);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (is_ours(name) && unlink(path) != 0) {
            g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
                        "cannot remove the earlier %s: %s; choose another folder with --out", path,
                        g_strerror(errno));
            return false;
        }
    }
    return entries;
}

static char **command_of(const Job *job, uint64_t end_order)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    if (job->launcher) {
        g_autofree char *ranks = g_strdup_printf("%d", job->ranks);
        g_strv_builder_addv(command, (const char **)job->launcher);
        g_strv_builder_add_many(command, "-n", ranks, NULL);
        recording_add_command(&job->recording, end_order, command);
    }
    g_strv_builder_addv(command, (const char **)job->program);
    return g_strv_builder_end(command);
}

/* If h5clinic is killed outright, the launcher is told to end the job. */
static void set_up_child(void *unused)
{
    (void)unused;
    interrupts_release();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static bool spawn(const Job *job, uint64_t end_order, GPid *pid, GError **error)
{
    int output =
        job->output ? open(job->output, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666) : -1;
    if (job->output && output < 0) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
                    "cannot write %s: %s; choose another folder with --out", job->output,
                    g_strerror(errno));
        return false;
    }
    g_auto(GStrv) command = command_of(job, end_order);
    g_auto(GStrv) environment =
        job->launcher ? launcher_environment(job->launcher[0], job->program[0], job->ranks) : NULL;
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                        G_SPAWN_LEAVE_DESCRIPTORS_OPEN |
                        (job->output ? 0 : G_SPAWN_CHILD_INHERITS_STDIN);
    bool started = g_spawn_async_with_fds(job->folder, command, environment, flags, set_up_child,
                                          NULL, pid, -1, output, output, error);
    if (output >= 0)
        close(output);
    return started;
}

static bool has_ended(GPid pid, JobResult *result)
{
    int status = 0;
    if (waitpid(pid, &status, WNOHANG) != pid)
        return false;
    result->status =
        WIFEXITED(status) ? WEXITSTATUS(status) : SIGNAL_STATUS_BASE + WTERMSIG(status);
    return true;
}

static double look_interval(const Job *job)
{
    return MIN(witness_interval(job->ranks) / 2, LONGEST_LOOK_INTERVAL);
}

static JobEnding supervise(const Job *job, GPid pid, Watchdog *watchdog, JobResult *result)
{
    double start = seconds_now();
    double next_stall_report = FIRST_STALL_REPORT;
    for (;;) {
        if (interrupts_caught())
            return JOB_INTERRUPTED;
        if (has_ended(pid, result))
            return JOB_FINISHED;
        if (watchdog && watchdog_look(watchdog))
            return JOB_DEADLOCKED;
        if (job->timeout > 0 && seconds_now() - start >= job->timeout)
            return JOB_TIMED_OUT;
        if (watchdog && job->on_stall && watchdog_quiet_seconds(watchdog) >= next_stall_report) {
            job->on_stall(job, next_stall_report);
            next_stall_report *= 4;
        }
        interrupts_wait(look_interval(job));
    }
}

static double grace_for(const Job *job, JobEnding ending)
{
    if (job->launcher && launcher_finishes_on_sigterm(job->launcher[0]))
        return GRACE_FOR_CLEAN_UP;
    return ending == JOB_DEADLOCKED ? GRACE_AFTER_DEADLOCK : GRACE;
}

/* The launcher can warn the ranks on all hosts, so it is asked first. Never with SIGINT: it
 * may have had one already, and at a second it quits without cleaning up. */
static void ask_to_end(const Job *job, GPid pid, JobResult *result)
{
    if (result->ending != JOB_INTERRUPTED || !interrupts_came_from_terminal())
        kill(pid, SIGTERM);
    double deadline = seconds_now() + grace_for(job, result->ending);
    while (!has_ended(pid, result) && seconds_now() < deadline)
        interrupts_wait(LOOK_INTERVAL);
}

static gboolean runs_elsewhere(void *key, void *value, void *unused)
{
    (void)unused;
    const Testimony *testimony = value;
    return testimony->phase != PHASE_GONE && presence_of(key) == PROCESS_ELSEWHERE;
}

static bool any_rank_runs_elsewhere(const char *traces)
{
    g_autoptr(GHashTable) testimonies = testimonies_read(traces);
    return g_hash_table_find(testimonies, runs_elsewhere, NULL);
}

/* The launcher's helper on another host may be stuck or dead, even by our own hand if it was our
 * descendant. The wait is short, since a witness that died with its rank never answers; a slow one
 * still finds the order later. It is repeated because a question would overwrite it. */
static void end_ranks_elsewhere(const Job *job, uint64_t end_order)
{
    const char *traces = job->recording.trace_folder;
    double limit = launcher_finishes_on_sigterm(job->launcher[0]) ? 0 : GRACE;
    double deadline = seconds_now() + limit;
    end_order_give(traces, end_order);
    while (seconds_now() < deadline && any_rank_runs_elsewhere(traces)) {
        pause_for(look_interval(job));
        end_order_give(traces, end_order);
    }
}

/* Under a scheduler, the ranks on this host descend from its daemon and not from us. */
static void end_ranks_here(uint64_t end_order)
{
    double deadline = seconds_now() + GRACE;
    while (ranks_kill_here(end_order) && seconds_now() < deadline)
        pause_for(LOOK_INTERVAL);
}

static void end_leftovers(const Job *job, const GArray *spared, uint64_t end_order)
{
    leftovers_end_processes(spared);
    if (!job->launcher)
        return;
    end_ranks_here(end_order);
    end_ranks_elsewhere(job, end_order);
    leftovers_remove_shared_memory(job->recording.trace_folder);
}

bool job_run(const Job *job, JobResult *result, GError **error)
{
    const char *traces = job->recording.trace_folder;
    if (job->launcher && !prepare_trace_folder(traces, error))
        return false;
    interrupts_hold();
    g_autoptr(GArray) spared = leftovers_start_adopting();
    double start = seconds_now();
    GPid pid = 0;
    uint64_t end_order = end_order_new();
    if (!spawn(job, end_order, &pid, error))
        return false;

    *result = (JobResult){0};
    double patience = witness_patience(job->recording.valgrind);
    Watchdog *watchdog = job->launcher ? watchdog_new(traces, job->ranks, patience) : NULL;
    result->ending = supervise(job, pid, watchdog, result);
    if (result->ending != JOB_FINISHED)
        ask_to_end(job, pid, result);
    /* A job that succeeded may have left something running on purpose. */
    if (result->ending != JOB_FINISHED || result->status != 0)
        end_leftovers(job, spared, end_order);
    g_clear_pointer(&watchdog, watchdog_free);
    result->seconds = seconds_now() - start;
    return true;
}
