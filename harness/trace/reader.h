/* Reads trace files, finished or still growing. Nothing in a file is trusted. */
#ifndef H5CLINIC_TRACE_READER_H
#define H5CLINIC_TRACE_READER_H

#include <glib.h>

#include "trace/calls.h"

#define TRACE_ERROR g_quark_from_static_string("h5clinic-trace")

typedef struct {
    TraceHeader header; /* a copy, as it was when the trace was opened */
    GBytes *bytes;
    const Word *words; /* these two are its data and length */
    size_t size;
    bool is_mapped;
} Trace;

/* One decoded record. Blobs point into the trace and live as long as it does. */
typedef struct {
    const Record *record;
    Heading heading;
    const CallInfo *info;
    int64_t result;   /* the identifier or request that it made */
    uint32_t present; /* a bit for each Slot */
    Value slots[SLOT_COUNT];
} Event;

typedef struct {
    const Word *at;
    size_t count;
} Numbers;

typedef enum { TRACE_EVENT, TRACE_END, TRACE_DAMAGED } TraceStep;

Trace *trace_from_bytes(GBytes *bytes, GError **error);
Trace *trace_open(const char *path, GError **error);
void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)

/* The traces in a folder, in order of name. */
GPtrArray *trace_open_folder(const char *folder, GError **error);

/* Decodes the record at `*cursor`, which starts at 0, and moves on. */
TraceStep trace_next(const Trace *trace, size_t *cursor, Event *event);

/* The cursor at which a record was decoded. */
static inline size_t trace_offset(const Trace *trace, const Record *record)
{
    return (size_t)((const char *)record - (const char *)trace->words);
}

static inline bool event_has(const Event *event, Slot slot)
{
    return event->present & (1U << slot);
}

/* A slot that the call lacks reads as 0, no numbers or no text. */
static inline int64_t event_word(const Event *event, Slot slot)
{
    return event_has(event, slot) ? (int64_t)event->slots[slot].word : 0;
}

static inline Numbers event_numbers(const Event *event, Slot slot)
{
    if (!event_has(event, slot))
        return (Numbers){0};
    return (Numbers){event->slots[slot].blob, event->slots[slot].word / sizeof(Word)};
}

const char *event_text(const Event *event, Slot slot);

#endif
