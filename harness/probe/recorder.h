/* Writes this process's trace through a shared mapping, so that what is recorded survives any kind
 * of death and the watchdog can read it live. */
#ifndef H5CLINIC_PROBE_RECORDER_H
#define H5CLINIC_PROBE_RECORDER_H

#include "trace/calls.h"

/* NULL until recorder_open has succeeded, and again in a forked child. */
extern TraceHeader *recorder_header;

bool recorder_open(const char *folder);
void recorder_abandon(void);

/* Marks the trace as partial. The first reason stands. */
void recorder_stop(const char *reason);

static inline bool recorder_is_on(void)
{
    return recorder_header && !recorder_header->stopped[0];
}

static inline void recorder_set_flag(TraceFlag flag)
{
    __atomic_fetch_or(&recorder_header->flags, flag, __ATOMIC_RELAXED);
}

/* Appends an open record, or returns NULL if recording has stopped. */
Record *recorder_append(CallId call, unsigned depth, uint64_t site, const Value *values);
void recorder_complete(Record *record, int64_t result, bool failed, float seconds);

#define RECORD_FACT(fact, ...) recorder_append(CALL_##fact, 0, 0, (const Value[]){__VA_ARGS__})

#endif
