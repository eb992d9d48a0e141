#include "probe/lifetime.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "probe/intercept.h"
#include "probe/memo.h"
#include "probe/modules.h"
#include "probe/recorder.h"
#include "probe/threads.h"

#if !defined(__x86_64__) && !defined(__aarch64__)
#error "the probe supports x86-64 and AArch64"
#endif

static pthread_once_t opening = PTHREAD_ONCE_INIT;
static bool is_forked; /* from a process that was being recorded */

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
static struct sigaction earlier_actions[NSIG];

/* Notes the signal and steps aside. A fault happens again on return, and a signal that was sent is
 * sent again, so the earlier handler or the default action sees what it would have seen. */
static void note_signal(int number, siginfo_t *info, void *context)
{
    (void)context;
    sigaction(number, &earlier_actions[number], NULL);
    if (recorder_header && !recorder_header->signal)
        intercept_note_signal(number);
    if (info->si_code <= 0)
        raise(number);
}

static void watch_signals(void)
{
    struct sigaction action = {.sa_sigaction = note_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++)
        sigaction(fatal_signals[i], &action, &earlier_actions[fatal_signals[i]]);
}

/* The child of a vfork shares our memory, header and all. */
static void note_exit(int status, void *unused)
{
    (void)unused;
    if (!recorder_header || recorder_header->pid != getpid())
        return;
    recorder_header->exit_status = status & 0xff;
    recorder_set_flag(TRACE_EXITED);
}

/* How forked children usually end. It runs no exit handlers, and must be safe in a signal's. */
EXPORTED void _exit(int status)
{
    note_exit(status, NULL);
    for (;;)
        syscall(SYS_exit_group, status);
}

EXPORTED void _Exit(int status)
{
    _exit(status);
}

static void leave_parents_trace(void)
{
    is_forked = true;
    opening = (pthread_once_t)PTHREAD_ONCE_INIT;
    recorder_abandon();
    sites_forget();
}

static void open_trace(void)
{
    const char *folder = getenv(TRACE_FOLDER_VARIABLE);
    if (!folder)
        return;
    if (is_forked) {
        memo_forget();
        modules_forget();
    }
    if (!recorder_open(folder, is_forked ? TRACE_FORKED : 0)) {
        fprintf(stderr, "h5clinic: cannot record in %s: %s\n", folder, strerror(errno));
        return;
    }
    threads_publish();
    modules_scan();
    if (!is_forked) {
        watch_signals();
        on_exit(note_exit, NULL);
        pthread_atfork(NULL, NULL, leave_parents_trace);
    }
}

/* HDF5 closes things in every child that calls exit, and that alone is not worth a trace. */
NOT_INLINED void lifetime_start(CallId call)
{
    if (!is_forked || (call_is_hdf5(call) && call_table[call].effect != EFFECT_CLOSE))
        pthread_once(&opening, open_trace);
}
