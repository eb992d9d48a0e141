/* Any rule may touch any record, so a thread watches the total and lets go of all pages at once. */
#include "model/trimmer.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    SMALL_TRACES = 128 << 20,
    ALLOWANCE = 48 << 20,
    ALLOWANCE_A_TRACE = 4 << 10,
    MICROSECONDS_BETWEEN_LOOKS = 4000,
};

struct Trimmer {
    const GPtrArray *traces;
    GThread *thread;
    atomic_bool is_done;
};

/* The third number in statm counts the resident pages that files back. */
static size_t resident_file_bytes(void)
{
    g_autofree char *text = NULL;
    size_t pages = 0;
    char *next = g_file_get_contents("/proc/self/statm", &text, NULL, NULL) ? text : NULL;
    for (int i = 0; next && i < 3; i++)
        pages = strtoul(next, &next, 10);
    return pages * (size_t)getpagesize();
}

static size_t mapped_bytes(const Trace *trace)
{
    return trace->is_mapped ? trace->size : 0;
}

static void *trim(void *data)
{
    Trimmer *trimmer = data;
    const GPtrArray *traces = trimmer->traces;
    size_t allowance = ALLOWANCE + (size_t)traces->len * ALLOWANCE_A_TRACE;
    for (; !trimmer->is_done; g_usleep(MICROSECONDS_BETWEEN_LOOKS)) {
        if (resident_file_bytes() <= allowance)
            continue;
        for (unsigned i = 0; i < traces->len; i++) {
            const Trace *trace = traces->pdata[i];
            madvise((void *)trace->words, mapped_bytes(trace),
                    MADV_DONTNEED);
        }
    }
    return NULL;
}

/* The thread starts with all signals blocked, so that they go to the one that waits for them. */
Trimmer *trimmer_new(const GPtrArray *traces)
{
    size_t total = 0;
    for (unsigned i = 0; i < traces->len; i++)
        total += mapped_bytes(traces->pdata[i]);
    if (total <= SMALL_TRACES)
        return NULL;
    Trimmer *trimmer = g_new0(Trimmer, 1);
    trimmer->traces = traces;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    trimmer->thread = g_thread_try_new("trimmer", trim, trimmer, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!trimmer->thread)
        g_clear_pointer(&trimmer, g_free);
    return trimmer;
}

void trimmer_free(Trimmer *trimmer)
{
    trimmer->is_done = true;
    g_thread_join(trimmer->thread);
    g_free(trimmer);
}
