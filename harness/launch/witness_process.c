#include "launch/witness_process.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "launch/leftovers.h"
#include "launch/witness.h"
#include "trace/process.h"

enum { RANK_ENDS, SIGTERM_COMES, EVENT_COUNT };

static void close_all_descriptors(void)
{
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(int));
    GDir *entries = g_dir_open("/proc/self/fd", 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        g_array_append_vals(files, &(int){(int)strtol(name, NULL, 10)}, 1);
    g_clear_pointer(&entries, g_dir_close);
    for (unsigned i = 0; i < files->len; i++)
        close(g_array_index(files, int, i));
}

/* Before Linux 5.3 there is no such descriptor, and the rank's end is seen at the next look. */
static int watch_for_end(int pid)
{
#ifdef SYS_pidfd_open
    return (int)syscall(SYS_pidfd_open, pid, 0);
#else
    (void)pid;
    return -1;
#endif
}

/* The other signals that a scheduler sends to a job are meant for the program. */
static int watch_for_sigterm(void)
{
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    return signalfd(-1, &signals, 0);
}

static void wait_for_news(Witness *witness, struct pollfd *events, double seconds)
{
    poll(events, EVENT_COUNT, (int)(seconds * 1000) + 1);
    struct signalfd_siginfo signal;
    if (events[SIGTERM_COMES].revents && read(events[SIGTERM_COMES].fd, &signal, sizeof signal) > 0)
        witness_note_sigterm(witness);
    if (events[RANK_ENDS].revents) /* a wrapper may end before the rank that it started */
        events[RANK_ENDS].fd = -1;
}

static bool is_alive(const TraceHeader *process)
{
    return presence_of(process) == PROCESS_ALIVE;
}

/* A launcher makes each rank lead a process group, which holds what a wrapper has started. */
static void kill_with_group(const TraceHeader *process)
{
    if (!is_alive(process))
        return;
    kill(-process->pid, SIGKILL);
    kill(process->pid, SIGKILL);
}

/* `started` is the rank or its wrapper. A wrapper dies first, lest it go on to another command. */
static void serve(Witness *witness, const char *folder, const TraceHeader *started,
                  uint64_t end_order)
{
    close_all_descriptors();
    struct pollfd events[] = {[RANK_ENDS] = {.fd = watch_for_end(started->pid), .events = POLLIN},
                              [SIGTERM_COMES] = {.fd = watch_for_sigterm(), .events = POLLIN}};
    for (const Testimony *testimony; (testimony = witness_look(witness))->phase != PHASE_GONE;) {
        if (end_order && testimony->question == end_order) {
            kill_with_group(started);
            kill_with_group(&testimony->header);
        }
        wait_for_news(witness, events, witness_interval(testimony_job_size(testimony)));
    }
    g_autoptr(Trace) trace = witness_seal(witness);
    if (trace && (!(trace->header.flags & TRACE_EXITED) || trace->header.exit_status != 0))
        leftovers_remove_shared_memory_of(trace);
    /* A wrapper that has outlived its rank is still the job's. */
    int ranks = MAX(started->launcher_size, trace ? trace->header.size : 0);
    while (end_order && is_alive(started)) {
        if (question_read(folder) == end_order)
            kill_with_group(started);
        wait_for_news(witness, events, witness_interval(ranks));
    }
}

/* In a session of its own, it outlives a launcher that kills the rank's process group. */
void witness_leave_beside(const char *folder, double patience, uint64_t end_order)
{
    ProcessStatus self = {0};
    process_status(getpid(), &self);
    TraceHeader header = {.version = TRACE_VERSION,
                          .pid = getpid(),
                          .start_ticks = self.start_ticks,
                          .rank = -1,
                          .launcher_size = process_launcher_size(),
                          .job = process_job()};
    process_machine(header.machine);
    Witness *witness = witness_new(&header, folder, patience);
    pid_t child = fork();
    if (child == 0) {
        if (setsid() >= 0 && chdir("/") == 0 && fork() == 0)
            serve(witness, folder, &header, end_order);
        _exit(0);
    }
    if (child > 0)
        waitpid(child, NULL, 0);
    witness_free(witness);
}
