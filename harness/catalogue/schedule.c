#include "catalogue/schedule.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "catalogue/baseline.h"
#include "catalogue/judge.h"
#include "launch/interrupts.h"
#include "report/formats.h"
#include "report/load.h"

/* A worker's exit status when its answer is an error's message. */
enum { COULD_NOT_RUN = 2 };

/* The trials that take longest start first, so that none of them is left to run by itself. */
typedef enum { TURN_LONG, TURN_SHORT, TURN_ALONE } Turn;

typedef struct {
    const Case *c;
    const char *variant;
    Turn turn;
    pid_t worker; /* 0 before its start and after its end */
    int answer;
    Run *run;
} Task;

typedef struct {
    const Schedule *schedule;
    GArray *tasks;
    unsigned running, done;
    bool is_stopping;
    GError *error;
} Pool;

/* MPI_Init's survey of the host's devices, and the libraries that it loads for that, take a quarter
 * of a short job's time. Jobs that stay on this host need none of it. */
static void skip_survey_of_devices(void)
{
    g_setenv("HWLOC_COMPONENTS", "-pci,-linuxio,-x86", FALSE);
    g_setenv("HWLOC_PLUGINS_BLACKLIST", "hwloc_pci,hwloc_gl,hwloc_opencl,hwloc_xml_libxml", FALSE);
}

static _Noreturn void work(const Schedule *schedule, const Task *task)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    TrialSetup setup = *schedule->setup;
    /* No job knows of the others, so each is told to yield. */
    setup.job.recording.yield |= schedule->jobs > 1 && task->turn != TURN_ALONE;
    if (schedule->jobs > 1)
        skip_survey_of_devices();
    GError *error = NULL;
    Run *run = trial_run(&setup, task->c, task->variant, &error);
    if (!run) {
        dprintf(task->answer, "%s", error->message);
        _exit(COULD_NOT_RUN);
    }
    if (run->verdict == VERDICT_PASS)
        judge_case(run, task->c, baseline_exists(run->hdf5, run->mpi));
    run->stack_name = baseline_name(run->hdf5, run->mpi);
    GPtrArray *runs = runs_new();
    g_ptr_array_add(runs, run);
    char *text = render_json(runs);
    dprintf(task->answer, "%s", text);
    g_free(text);
    g_ptr_array_unref(runs);
    _exit(0);
}

static void start(Pool *pool, Task *task)
{
    fflush(NULL);
    task->answer = memfd_create("h5clinic-run", MFD_CLOEXEC);
    pid_t worker = task->answer < 0 ? -1 : fork();
    if (worker == 0)
        work(pool->schedule, task);
    if (worker < 0) {
        g_set_error(&pool->error, CASE_ERROR, 0, "cannot start a process for %s: %s", task->c->name,
                    g_strerror(errno));
        return;
    }
    task->worker = worker;
    pool->running++;
}

static Run *read_answer(const Pool *pool, const Task *task, int status, GError **error)
{
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", task->answer);
    if (status == 0) {
        g_autoptr(GPtrArray) runs = report_load(path, error);
        return runs ? g_ptr_array_steal_index(runs, 0) : NULL;
    }
    g_autofree char *message = NULL;
    if (WIFEXITED(status) && WEXITSTATUS(status) == COULD_NOT_RUN &&
        g_file_get_contents(path, &message, NULL, NULL)) {
        g_set_error_literal(error, CASE_ERROR, 0, message);
        return NULL;
    }
    g_autoptr(GError) ending = NULL;
    g_spawn_check_wait_status(status, &ending);
    Run *run = run_new(pool->schedule->setup->job.ranks);
    run->case_name = task->c->name;
    run->variant = task->variant;
    run->symptom = SYMPTOM_ERROR;
    run_conclude(run, VERDICT_FAIL, "h5clinic itself failed on this run: %s", ending->message);
    return run;
}

static void collect(Pool *pool, Task *task)
{
    int status = 0;
    if (!task->worker || waitpid(task->worker, &status, WNOHANG) != task->worker)
        return;
    task->worker = 0;
    pool->running--;
    if (!pool->error && !interrupts_caught())
        task->run = read_answer(pool, task, status, &pool->error);
    close(task->answer);
    if (task->run) {
        task->run->sources = task->c->folder;
        pool->schedule->on_result(task->run, ++pool->done, pool->tasks->len);
    }
}

/* A terminal has told the workers itself. */
static void stop_if_asked(Pool *pool)
{
    if (pool->is_stopping || (!pool->error && !interrupts_caught()))
        return;
    pool->is_stopping = true;
    for (unsigned i = 0; i < pool->tasks->len && !interrupts_came_from_terminal(); i++)
        if (g_array_index(pool->tasks, Task, i).worker)
            kill(g_array_index(pool->tasks, Task, i).worker, SIGTERM);
}

/* Asking for interrupts also consumes the news of a worker's end, so the wait is short. */
static void wait_for_fewer_than(Pool *pool, unsigned most)
{
    static const double LOOK_INTERVAL = 0.02;
    for (stop_if_asked(pool); pool->running >= most; stop_if_asked(pool)) {
        interrupts_wait(LOOK_INTERVAL);
        for (unsigned i = 0; i < pool->tasks->len; i++)
            collect(pool, &g_array_index(pool->tasks, Task, i));
    }
}

static void run_tasks(Pool *pool, Turn turn)
{
    for (unsigned i = 0; i < pool->tasks->len && !pool->is_stopping; i++) {
        Task *task = &g_array_index(pool->tasks, Task, i);
        if (task->turn != turn)
            continue;
        start(pool, task);
        wait_for_fewer_than(pool, turn == TURN_ALONE ? 1 : pool->schedule->jobs);
    }
}

/* Under Valgrind, or with one variant, there is no ratio to protect. */
static Turn turn_of(const Schedule *schedule, const Case *c)
{
    if (case_has_tag(c, "speed") && schedule->variants[1] &&
        !schedule->setup->job.recording.valgrind)
        return TURN_ALONE;
    return c->needs_valgrind || case_is_library(c) ? TURN_LONG : TURN_SHORT;
}

static GArray *list_tasks(const Schedule *schedule)
{
    GArray *tasks = g_array_new(FALSE, FALSE, sizeof(Task));
    for (unsigned i = 0; i < schedule->cases->len; i++) {
        const Case *c = schedule->cases->pdata[i];
        for (const char *const *variant = schedule->variants; *variant; variant++) {
            Task task = {
                .c = c, .variant = g_intern_string(*variant), .turn = turn_of(schedule, c)};
            g_array_append_val(tasks, task);
        }
    }
    return tasks;
}

GPtrArray *schedule_run(const Schedule *schedule, GError **error)
{
    g_autoptr(GArray) tasks = list_tasks(schedule);
    Pool pool = {.schedule = schedule, .tasks = tasks};
    interrupts_hold();
    run_tasks(&pool, TURN_LONG);
    run_tasks(&pool, TURN_SHORT);
    wait_for_fewer_than(&pool, 1);
    run_tasks(&pool, TURN_ALONE);

    g_autoptr(GPtrArray) runs = runs_new();
    for (unsigned i = 0; i < tasks->len; i++)
        if (g_array_index(tasks, Task, i).run)
            g_ptr_array_add(runs, g_array_index(tasks, Task, i).run);
    if (pool.error)
        g_propagate_error(error, pool.error);
    return pool.is_stopping ? NULL : g_steal_pointer(&runs);
}
