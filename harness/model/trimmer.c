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

typedef struct {
    char *start, *end;
} Pages;

struct Trimmer {
    GArray *mappings; /* of Pages */
    size_t allowance;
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

/* Letting go of a range interrupts the other thread, and thousands of ranges would take longer
 * than it needs to touch them again. But files that were mapped in turn mostly lie side by side. */
static GArray *join_mappings(const GPtrArray *traces)
{
    GArray *mappings = g_array_new(FALSE, FALSE, sizeof(Pages));
    size_t page = (size_t)getpagesize();
    for (unsigned i = 0; i < traces->len; i++) {
        const Trace *trace = traces->pdata[i];
        char *start = (char *)trace->words;
        Pages own = {start, start + (mapped_bytes(trace) + page - 1) / page * page};
        Pages *last = mappings->len ? &g_array_index(mappings, Pages, mappings->len - 1) : NULL;
        if (last && own.end == last->start)
            last->start = own.start;
        else if (last && own.start == last->end)
            last->end = own.end;
        else if (trace->is_mapped)
            g_array_append_val(mappings, own);
    }
    return mappings;
}

static void *trim(void *data)
{
    Trimmer *trimmer = data;
    for (; !trimmer->is_done; g_usleep(MICROSECONDS_BETWEEN_LOOKS)) {
        if (resident_file_bytes() <= trimmer->allowance)
            continue;
        for (unsigned i = 0; i < trimmer->mappings->len; i++) {
            Pages pages = g_array_index(trimmer->mappings, Pages, i);
            madvise(pages.start, (size_t)(pages.end - pages.start), MADV_DONTNEED);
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
    trimmer->mappings = join_mappings(traces);
    trimmer->allowance = ALLOWANCE + (size_t)traces->len * ALLOWANCE_A_TRACE;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    trimmer->thread = g_thread_try_new("trimmer", trim, trimmer, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return trimmer;
}

void trimmer_free(Trimmer *trimmer)
{
    trimmer->is_done = true;
    if (trimmer->thread)
        g_thread_join(trimmer->thread);
    g_array_unref(trimmer->mappings);
    g_free(trimmer);
}
