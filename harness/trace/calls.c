#include "trace/calls.h"

#include <string.h>

/* Turns the bare kinds of a row into ARG_ constants. The padding ends the list. */
#define KINDS(...)                                                                                 \
    KINDS_PADDED(__VA_ARGS__, END, END, END, END, END, END, END, END, END, END, END, END, END)
#define KINDS_PADDED(a, b, c, d, e, f, g, h, i, j, k, l, m, ...)                                   \
    ARG_##a, ARG_##b, ARG_##c, ARG_##d, ARG_##e, ARG_##f, ARG_##g, ARG_##h, ARG_##i, ARG_##j,      \
        ARG_##k, ARG_##l, ARG_##m

const CallInfo call_table[CALL_LIMIT] = {
#define CALL(number, name, effect, flags, ...)                                                     \
    [number] = {#name, EFFECT_##effect, (flags), {KINDS(__VA_ARGS__)}},
#include "trace/calls.def"
#undef CALL
};

const ArgInfo arg_table[] = {
#define ARG(kind, slot, storage) [ARG_##kind] = {SLOT_##slot, STORED_AS_##storage},
#include "trace/args.def"
#undef ARG
};

int call_arg_position(const CallInfo *info, ArgKind kind)
{
    for (int i = 0; info->args[i] != ARG_END; i++)
        if (info->args[i] == kind)
            return i;
    return -1;
}

uint64_t record_words(const CallInfo *info, const Value *values)
{
    uint64_t words = sizeof(Record) / sizeof(Word);
    for (int i = 0; info->args[i] != ARG_END; i++) {
        Storage storage = arg_table[info->args[i]].storage;
        words += storage != STORED_AS_NOTHING;
        if (storage == STORED_AS_BLOB)
            words += trace_words_for(values[i].word);
    }
    return words;
}

void record_store_values(Record *record, const Value *values)
{
    const CallInfo *info = &call_table[record->call];
    Word *next = record->values;
    for (int i = 0; info->args[i] != ARG_END; i++) {
        Storage storage = arg_table[info->args[i]].storage;
        if (storage != STORED_AS_NOTHING)
            *next++ = values[i].word;
        if (storage == STORED_AS_BLOB && values[i].word > 0) {
            memcpy(next, values[i].blob, values[i].word);
            next += trace_words_for(values[i].word);
        }
    }
}
