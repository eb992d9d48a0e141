/* Writes this process's trace through a shared mapping, so that what is recorded survives any kind
 * of death and the watchdog can read it live. */
#ifndef H5CLINIC_PROBE_RECORDER_H
#define H5CLINIC_PROBE_RECORDER_H

#include "probe/symbols.h"
#include "trace/calls.h"

/* NULL until recorder_open has succeeded, and again in a forked child. */
extern TraceHeader *recorder_header;

bool recorder_open(const char *folder, uint32_t flags);
void recorder_abandon(void);

/* Marks the trace as partial. The first reason stands. */
void recorder_stop(const char *reason);

static inline bool recorder_is_on(void)
{
    return !SELDOM(!recorder_header || recorder_header->stopped[0]);
}

/* Whether it has stopped for want of space, and now keeps only the most recent calls. */
static inline bool recorder_is_full(void)
{
    return recorder_header && recorder_header->flags & TRACE_FULL;
}

static inline void recorder_set_flag(TraceFlag flag)
{
    __atomic_fetch_or(&recorder_header->flags, flag, __ATOMIC_RELAXED);
}

/* Appends an open record, or returns NULL if recording has stopped. */
Record *recorder_append(CallId call, unsigned depth, uint64_t site, const Value *values);
void recorder_complete(Record *record, CallId call, int64_t result, bool failed, float seconds);

Record *recorder_append_fact(CallId fact, const Value *values);

/* Appends a record that sites need, even to a full trace. Returns the site for it, or 0. */
Word recorder_append_place(CallId fact, const Value *values);

/* For the calls that a full trace has no room for. The first returns what the second takes. */
uint64_t recorder_append_recent(CallId call, uint64_t site);
void recorder_complete_recent(uint64_t number, bool failed);

/* For the yield library: a number for the MPI call in progress, or 0. A poll does not count. */
EXPORTED uint64_t h5clinic_current_wait(void);

#define RECORD_PLACE(fact, ...) recorder_append_place(CALL_##fact, (const Value[]){__VA_ARGS__})
#define RECORD_FACT(fact, ...) recorder_append_fact(CALL_##fact, (const Value[]){__VA_ARGS__})

#endif
