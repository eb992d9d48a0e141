#include "probe/recorder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "probe/clock.h"
#include "probe/trace_file.h"
#include "trace/encoding.h"
#include "trace/process.h"

/* Calls leave this much of the file free, for the sites of those that come after it is full. */
enum { KEPT_FOR_PLACES = 16 << 10 };
enum { LARGE_WORDS = 1 << 16 };

TraceHeader *recorder_header;
static bool is_appending;
static Originals originals;
static bool may_repeat;
static uint32_t thread_count;
static PER_THREAD uint32_t thread_number_plus_one;

/* Values may be undefined, as is the status of a send, and Memcheck would report comparing them.
 * The program may change its environment, so it is read first. */
__attribute__((constructor)) static void look_for_valgrind(void)
{
    const char *preloaded = getenv("LD_PRELOAD");
    may_repeat = !preloaded || !strstr(preloaded, "vgpreload_memcheck");
}

bool recorder_open(const char *folder, uint32_t flags)
{
    ProcessStatus self = {0};
    process_status(getpid(), &self);
    TraceHeader header = {.version = TRACE_VERSION,
                          .flags = flags,
                          .used = sizeof header,
                          .pid = getpid(),
                          .launcher_rank = process_launcher_rank(),
                          .launcher_size = process_launcher_size(),
                          .job = process_job(),
                          .started = nanoseconds_on(CLOCK_REALTIME),
                          .rank = -1,
                          .start_ticks = self.start_ticks};
    memcpy(header.magic, TRACE_MAGIC, sizeof header.magic);
    snprintf(header.launcher, sizeof header.launcher, "%s", process_launcher_name());
    process_machine(header.machine);
    originals = (Originals){0};
    recorder_header = trace_file_create(folder, &header);
    return recorder_header;
}

void recorder_abandon(void)
{
    recorder_header = NULL;
    is_appending = false;
    thread_count = thread_number_plus_one = 0;
}

NOT_INLINED void recorder_stop(const char *reason)
{
    if (recorder_is_on())
        snprintf(recorder_header->stopped, sizeof recorder_header->stopped, "%s", reason);
    else if (recorder_header)
        __atomic_fetch_and(&recorder_header->flags, ~(uint32_t)TRACE_FULL, __ATOMIC_RELAXED);
}

/* A mutex would cost a second atomic operation, which waits for the stores of the record. */
static void lock(void)
{
    while (SELDOM(__atomic_test_and_set(&is_appending, __ATOMIC_ACQUIRE)))
        usleep(1);
    if (SELDOM(!thread_number_plus_one))
        thread_number_plus_one = ++thread_count;
}

static void unlock(void)
{
    __atomic_clear(&is_appending, __ATOMIC_RELEASE);
}

NOT_INLINED static bool grow_to_hold(uint64_t end)
{
    char reason[sizeof recorder_header->stopped];
    if (!recorder_is_on())
        return false;
    trace_file_release(recorder_header->used);
    if (trace_file_grow(end, reason, sizeof reason))
        return true;
    recorder_stop(reason);
    recorder_set_flag(TRACE_FULL);
    return false;
}

/* Threads may lose each other's increments. The count still moves, which is all that is read. */
static void note_activity(void)
{
    uint64_t *activity = &recorder_header->activity;
    __atomic_store_n(activity, __atomic_load_n(activity, __ATOMIC_RELAXED) + 1, __ATOMIC_RELEASE);
}

NOT_INLINED static Word *write_large(Draft draft, Record *record)
{
    return draft_write(draft, record, 0, trace_file_copy);
}

static Record *write_record(Draft draft, bool is_large)
{
    Word *trace = (Word *)recorder_header;
    uint64_t at = recorder_header->used / sizeof(Word);
    Record *record = (Record *)(trace + at);
    uint16_t back =
        may_repeat && !is_large ? find_original(&originals, trace, at, draft.heading) : 0;
    const Word *end =
        is_large ? write_large(draft, record) : draft_write(draft, record, back, memcpy);
    __atomic_store_n(&recorder_header->used, (uint64_t)(end - trace) * sizeof(Word),
                     __ATOMIC_RELEASE);
    note_activity();
    return record;
}

static Record *append(CallId call, unsigned depth, Word site, const Value *values, bool is_place)
{
    Draft draft = {{(uint16_t)call, (uint16_t)depth, 0, site}, values};
    uint64_t words = draft_words(draft);
    lock();
    draft.heading.thread = thread_number_plus_one - 1;
    uint64_t end = recorder_header->used + words * sizeof(Word);
    bool fits =
        !SELDOM(end + KEPT_FOR_PLACES > trace_file_size) || grow_to_hold(end + KEPT_FOR_PLACES);
    bool has_room = is_place ? end <= trace_file_size : fits && recorder_is_on();
    Record *record = has_room ? write_record(draft, SELDOM(words >= LARGE_WORDS)) : NULL;
    unlock();
    return record;
}

Record *recorder_append(CallId call, unsigned depth, uint64_t site, const Value *values)
{
    return recorder_is_on() ? append(call, depth, site, values, false) : NULL;
}

NOT_INLINED Record *recorder_append_fact(CallId fact, const Value *values)
{
    return recorder_append(fact, 0, 0, values);
}

Word recorder_append_place(CallId fact, const Value *values)
{
    Record *record = recorder_header ? append(fact, 0, 0, values, true) : NULL;
    return record ? SITE_IS_RECORD | (Word)((char *)record - (char *)recorder_header) : 0;
}

void recorder_complete(Record *record, CallId call, int64_t result, bool failed, float seconds)
{
    if (call_has_result(call))
        *record_body(record) = (Word)result;
    record->seconds = seconds;
    __atomic_store_n(&record->state, failed ? RECORD_FAILED : RECORD_SUCCEEDED, __ATOMIC_RELEASE);
    note_activity();
}

uint64_t recorder_append_recent(CallId call, uint64_t site)
{
    lock();
    uint64_t number = recorder_header->recent_count++;
    recorder_header->recent[number % TRACE_RECENT_CALLS] =
        (RecentCall){site, (uint16_t)call, RECORD_OPEN, thread_number_plus_one - 1};
    note_activity();
    unlock();
    return number;
}

/* Other threads may have gone round the ring meanwhile. */
void recorder_complete_recent(uint64_t number, bool failed)
{
    if (recorder_header->recent_count - number <= TRACE_RECENT_CALLS)
        recorder_header->recent[number % TRACE_RECENT_CALLS].state =
            failed ? RECORD_FAILED : RECORD_SUCCEEDED;
    note_activity();
}

uint64_t h5clinic_current_wait(void)
{
    bool is_waiting = recorder_header && recorder_header->open_mpi_calls > 0;
    return is_waiting ? __atomic_load_n(&recorder_header->activity, __ATOMIC_RELAXED) : 0;
}
