#include "trace/reader.h"

#include <string.h>

static bool check_header(const TraceHeader *header, size_t size, GError **error)
{
    if (size < sizeof *header || memcmp(header->magic, TRACE_MAGIC, sizeof header->magic) != 0) {
        g_set_error(error, TRACE_ERROR, 0, "not an h5clinic trace, or cut short; record it again");
        return false;
    }
    if (header->version != TRACE_VERSION) {
        g_set_error(error, TRACE_ERROR, 0,
                    "the trace has format %u, and this h5clinic reads format %d; use a newer one",
                    header->version, TRACE_VERSION);
        return false;
    }
    return true;
}

#define TERMINATE(text) ((text)[sizeof(text) - 1] = '\0')

Trace *trace_from_bytes(GBytes *bytes, GError **error)
{
    size_t size = 0;
    const TraceHeader *header = g_bytes_get_data(bytes, &size);
    if (!check_header(header, size, error))
        return NULL;
    Trace *trace = g_new(Trace, 1);
    *trace = (Trace){.header = *header,
                     .bytes = g_bytes_ref(bytes),
                     .words = (const Word *)header,
                     .size = size};
    TERMINATE(trace->header.machine);
    TERMINATE(trace->header.hdf5_version);
    TERMINATE(trace->header.mpi_version);
    TERMINATE(trace->header.stopped);
    return trace;
}

Trace *trace_open(const char *path, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (!file)
        return NULL;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    Trace *trace = trace_from_bytes(bytes, error);
    if (trace)
        trace->is_mapped = true;
    else
        g_prefix_error(error, "%s: ", path);
    return trace;
}

void trace_free(Trace *trace)
{
    g_bytes_unref(trace->bytes);
    g_free(trace);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static GPtrArray *list_traces(const char *folder, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
    if (!entries)
        return NULL;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(entries));)
        if (g_str_has_suffix(name, TRACE_SUFFIX))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

GPtrArray *trace_open_folder(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = list_traces(folder, error);
    if (!paths)
        return NULL;
    g_autoptr(GPtrArray) traces = g_ptr_array_new_with_free_func((GDestroyNotify)trace_free);
    for (unsigned i = 0; i < paths->len; i++) {
        Trace *trace = trace_open(paths->pdata[i], error);
        if (!trace)
            return NULL;
        g_ptr_array_add(traces, trace);
    }
    return g_steal_pointer(&traces);
}

/* Words of a trace that are yet to be read. */
typedef struct {
    const Word *next, *end;
} Words;

static inline bool take_value(Words *words, bool is_blob, Value *value)
{
    if (words->next >= words->end)
        return false;
    *value = (Value){.word = *words->next++};
    if (!is_blob)
        return true;
    if (value->word > (size_t)(words->end - words->next) * sizeof(Word))
        return false;
    value->blob = words->next;
    words->next += trace_words_for(value->word);
    return true;
}

/* Takes all of a full record's values, or the given ones of a repeat's. */
static inline bool take_values(Words *words, unsigned given, Event *event)
{
    const CallInfo *info = event->info;
    if (call_has_result(event->heading.call)) {
        Value result;
        if (!take_value(words, false, &result))
            return false;
        event->result = (int64_t)result.word;
    }
    for (unsigned stored = info->stored; stored && given; stored &= stored - 1, given >>= 1) {
        ArgInfo arg = arg_table[info->args[__builtin_ctz(stored)]];
        if (given & 1 && !take_value(words, arg.storage == STORED_AS_BLOB, &event->slots[arg.slot]))
            return false;
        event->present |= 1U << arg.slot;
    }
    return true;
}

static inline bool take_full_record(Words *words, Event *event)
{
    if (words->end - words->next <= HEADING_WORDS || ((const Record *)words->next)->back)
        return false;
    event->heading = *(const Heading *)(words->next + 1);
    words->next += 1 + HEADING_WORDS;
    if (event->heading.call >= CALL_LIMIT || !call_table[event->heading.call].name)
        return false;
    event->info = &call_table[event->heading.call];
    event->present = 0;
    event->result = 0;
    return take_values(words, UINT_MAX, event);
}

static bool take_record(Words *words, const Word *first, Event *event)
{
    const Record *record = event->record = (const Record *)words->next;
    if (record->state > RECORD_FAILED || record->back > words->next - first)
        return false;
    if (!record->back)
        return take_full_record(words, event);
    Words original = {words->next - record->back, words->next};
    words->next++;
    return take_full_record(&original, event) && take_values(words, record->given, event);
}

TraceStep trace_next(const Trace *trace, size_t *cursor, Event *event)
{
    size_t offset = MAX(*cursor, sizeof(TraceHeader));
    size_t end = MIN(trace->size, trace->header.used) / sizeof(Word);
    if (offset == trace->header.used)
        return TRACE_END;
    if (offset % sizeof(Word) != 0 || offset / sizeof(Word) >= end)
        return TRACE_DAMAGED;
    Words words = {trace->words + offset / sizeof(Word), trace->words + end};
    if (!take_record(&words, trace->words + sizeof(TraceHeader) / sizeof(Word), event))
        return TRACE_DAMAGED;
    *cursor = (size_t)(words.next - trace->words) * sizeof(Word);
    return TRACE_EVENT;
}

const char *event_text(const Event *event, Slot slot)
{
    if (!event_has(event, slot) || event->slots[slot].word == 0)
        return "";
    const char *text = event->slots[slot].blob;
    return text[event->slots[slot].word - 1] == '\0' ? text : "";
}
