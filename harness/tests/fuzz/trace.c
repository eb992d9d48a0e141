/* The trace reader, the model, the rules and the reports. An input is a job's traces, end to end.
 */
#include <string.h>

#include "catalogue/judge.h"
#include "launch/examine.h"
#include "tests/fuzz/fuzz.h"
#include "tests/unit/fake_job.h"

enum { MOST_RANKS = 64 }; /* larger jobs would only slow the search */

/* A trace starts on a whole word. */
static size_t trace_end(const uint8_t *data, size_t size, size_t start)
{
    size_t end = start + sizeof(TraceHeader);
    while (end + sizeof(Word) <= size && memcmp(data + end, TRACE_MAGIC, sizeof(Word)) != 0)
        end += sizeof(Word);
    return end + sizeof(Word) <= size ? end : size;
}

static GPtrArray *split_traces(const uint8_t *data, size_t size)
{
    GPtrArray *traces = g_ptr_array_new_with_free_func((GDestroyNotify)trace_free);
    for (size_t start = 0, end = 0; start < size; start = end) {
        end = trace_end(data, size, start);
        g_autoptr(GBytes) bytes = g_bytes_new(data + start, end - start);
        Trace *trace = trace_from_bytes(bytes, NULL);
        if (!trace)
            continue;
        trace->header.used = end - start;
        trace->header.size = MIN(trace->header.size, MOST_RANKS);
        trace->header.launcher_rank = MIN(trace->header.launcher_rank, MOST_RANKS);
        g_ptr_array_add(traces, trace);
    }
    return traces;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GPtrArray) traces = split_traces(data, size);
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    Survey survey = {.traces = traces, .notes = notes};
    g_autoptr(GPtrArray) runs = runs_new();
    Run *run = run_new(0);
    g_ptr_array_add(runs, run);
    run->program = run->folder = "traces";
    run->symptom = examine(run, &(Examination){.trace_folder = "traces", .survey = &survey});
    judge_program(run);
    fuzz_render(runs);
    return 0;
}

/* A record of some trace of the input, taken apart. Its blobs are copies, which may be changed. */
typedef struct {
    unsigned trace;
    FakeCall call;
} Entry;

static GArray *take_apart(const GPtrArray *traces, GPtrArray *blobs)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (unsigned i = 0; i < traces->len; i++) {
        Event event;
        for (size_t cursor = 0; trace_next(traces->pdata[i], &cursor, &event) == TRACE_EVENT;) {
            Heading heading = event.heading;
            Entry entry = {i,
                           {heading.call, event.record->state, event.result, heading.depth,
                            .thread = heading.thread, .site = heading.site}};
            for (Slot slot = 0; slot < SLOT_COUNT; slot++) {
                Value value = event_has(&event, slot) ? event.slots[slot] : (Value){0};
                value.blob = g_memdup2(value.blob, trace_words_for(value.word) * sizeof(Word));
                g_ptr_array_add(blobs, (void *)value.blob);
                entry.call.slots[slot] = value;
            }
            g_array_append_val(entries, entry);
        }
    }
    return entries;
}

static GByteArray *put_together(const GPtrArray *traces, const GArray *entries)
{
    GByteArray *input = g_byte_array_new();
    for (unsigned i = 0; i < traces->len; i++) {
        const Trace *trace = traces->pdata[i];
        g_autoptr(GByteArray) bytes = g_byte_array_append(
            g_byte_array_new(), (const uint8_t *)trace->words, sizeof(TraceHeader));
        Originals originals = {0};
        for (unsigned j = 0; j < entries->len; j++)
            if (g_array_index(entries, Entry, j).trace == i)
                fake_append_to(bytes, &originals, &g_array_index(entries, Entry, j).call);
        g_byte_array_append(input, bytes->data, bytes->len);
    }
    return input;
}

/* The word that `place` picks among a call's values and the words of its blobs, or its result. */
static Word *word_at(FakeCall *call, unsigned place)
{
    const CallInfo *info = &call_table[call->call];
    unsigned position = place % CALL_MAX_ARGS;
    while (position < CALL_MAX_ARGS && !(info->stored >> position & 1))
        position++;
    if (position == CALL_MAX_ARGS)
        position = info->stored && place % 5 > 0 ? (unsigned)__builtin_ctz(info->stored) : position;
    Value *value = &call->slots[arg_table[info->args[position]].slot];
    if (info->blobs >> position & 1 && value->word > 0)
        return (Word *)value->blob + place / CALL_MAX_ARGS % trace_words_for(value->word);
    return (info->stored & ~info->blobs) >> position & 1 ? &value->word : (Word *)&call->result;
}

static Word nearby_word(GRand *random, Word word, FakeCall *other)
{
    Word power = UINT64_C(1) << g_rand_int_range(random, 0, 64);
    const Word choices[] = {0,         word + 1, word - 1, power,
                            power - 1, -power,   word * 2, *word_at(other, g_rand_int(random))};
    return choices[g_rand_int(random) % G_N_ELEMENTS(choices)];
}

/* The ranks mostly do alike, so a change is often made to every record of the same call. */
static void change_word(GRand *random, GArray *entries, FakeCall *call, FakeCall *other)
{
    unsigned place = g_rand_int(random);
    Word word = nearby_word(random, *word_at(call, place), other);
    bool changes_all = g_rand_boolean(random);
    for (unsigned i = 0; i < entries->len; i++) {
        FakeCall *like = &g_array_index(entries, Entry, i).call;
        if (like == call || (changes_all && like->call == call->call))
            *word_at(like, place) = word;
    }
}

static void shorten_blob(GRand *random, FakeCall *call)
{
    for (Slot slot = 0; slot < SLOT_COUNT; slot++)
        if (call->slots[slot].blob && g_rand_boolean(random))
            call->slots[slot].word = g_rand_int(random) % call->slots[slot].word;
}

static void edit(GArray *entries, GRand *random)
{
    unsigned at = g_rand_int(random) % entries->len;
    Entry *entry = &g_array_index(entries, Entry, at);
    Entry other = g_array_index(entries, Entry, g_rand_int(random) % entries->len);
    CallId neighbour = (entry->call.call + CALL_LIMIT - 4 + g_rand_int(random) % 9) % CALL_LIMIT;
    switch (g_rand_int_range(random, 0, 10)) {
    case 0:
        g_array_remove_index(entries, at);
        break;
    case 1:
        other.trace = entry->trace;
        g_array_insert_val(entries, at, other);
        break;
    case 2:
        entry->call.state = (RecordState)g_rand_int_range(random, RECORD_OPEN, RECORD_FAILED + 1);
        break;
    case 3:
        entry->call.call = call_table[neighbour].name ? neighbour : other.call.call;
        break;
    case 4:
        entry->call.depth = other.call.depth;
        entry->call.thread = g_rand_int(random) % 2;
        entry->call.site = other.call.site;
        break;
    case 5:
        shorten_blob(random, &entry->call);
        break;
    default:
        change_word(random, entries, &entry->call, &other.call);
    }
}

/* Random bytes would mostly end a trace at its first bad record, so this mostly edits whole ones.
 */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) traces = split_traces(data, size);
    g_autoptr(GPtrArray) blobs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) entries = take_apart(traces, blobs);
    int way = g_rand_int_range(random, 0, 10);
    if (entries->len == 0 || way == 0)
        return LLVMFuzzerMutate(data, size, room);
    if (way == 1) {
        LLVMFuzzerMutate(data, sizeof(TraceHeader), sizeof(TraceHeader));
        return size;
    }
    edit(entries, random);
    g_autoptr(GByteArray) input = put_together(traces, entries);
    memcpy(data, input->data, MIN(input->len, room));
    return MIN(input->len, room);
}
