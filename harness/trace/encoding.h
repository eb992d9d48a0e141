/* Writes records. It is all here so that, for a call known to the compiler, the loops unroll. */
#ifndef H5CLINIC_TRACE_ENCODING_H
#define H5CLINIC_TRACE_ENCODING_H

#include <string.h>

#include "trace/calls.h"
#include "trace/digest.h"

enum { ORIGINAL_BITS = 9 };

typedef void *CopyBytes(void *place, const void *bytes, size_t count);

/* The latest full record of each heading, in words from the start of the trace, or 0. Of two
 * headings that want one place, the later has it. */
typedef struct {
    uint64_t at[1 << ORIGINAL_BITS];
} Originals;

/* What is known of a call before it runs. `values` has one entry for each argument of its row. */
typedef struct {
    Heading heading;
    const Value *values;
} Draft;

/* The length of its full record, which no repeat exceeds. */
static inline uint64_t draft_words(Draft draft)
{
    const CallInfo *info = &call_table[draft.heading.call];
    uint64_t words = 1 + HEADING_WORDS + call_has_result(draft.heading.call);
    UNROLLED
    for (unsigned stored = info->stored; stored; stored &= stored - 1) {
        int position = __builtin_ctz(stored);
        words +=
            1 + (info->blobs >> position & 1 ? trace_words_for(draft.values[position].word) : 0);
    }
    return words;
}

static inline uint64_t *original_of(Originals *originals, Heading heading)
{
    Word key = heading.site ^ (Word)heading.call << 48 ^ (Word)heading.depth << 40 ^
               (Word)heading.thread << 24;
    return &originals->at[digest_word(0, key) >> (64 - ORIGINAL_BITS)];
}

static inline bool has_heading(const Record *full, Heading heading)
{
    const Heading *own = (const Heading *)(full + 1);
    return own->call == heading.call && own->depth == heading.depth &&
           own->thread == heading.thread && own->site == heading.site;
}

/* The way back to the record that one at `at` can repeat. If it is 0, this is the new original. */
static inline uint16_t find_original(Originals *originals, const Word *trace, uint64_t at,
                                     Heading heading)
{
    uint64_t *original = original_of(originals, heading);
    if (__builtin_expect(*original && at - *original <= UINT16_MAX &&
                             has_heading((const Record *)(trace + *original), heading),
                         1))
        return (uint16_t)(at - *original);
    *original = at;
    return 0;
}

/* Writes an open record over zeros, and returns its end. `back` is from find_original, or 0. */
static inline Word *draft_write(Draft draft, Record *record, uint16_t back, CopyBytes *copy)
{
    const CallInfo *info = &call_table[draft.heading.call];
    size_t results = call_has_result(draft.heading.call);
    const Word *old = (const Word *)(record - back + 1) + HEADING_WORDS + results;
    Word *next = (Word *)(record + 1) + (back ? 0 : HEADING_WORDS) + results;
    unsigned given = 0;
    unsigned bit = 1;
    UNROLLED
    for (unsigned stored = info->stored; stored; stored &= stored - 1, bit <<= 1) {
        Value value = draft.values[__builtin_ctz(stored)];
        bool is_blob = info->blobs >> __builtin_ctz(stored) & 1;
        size_t bytes = is_blob ? value.word : 0;
        if (!back || *old != value.word || (bytes > 0 && memcmp(old + 1, value.blob, bytes) != 0)) {
            given |= bit;
            *next++ = value.word;
            if (bytes > 0)
                copy(next, value.blob, bytes);
            next += trace_words_for(bytes);
        }
        old += 1 + (is_blob ? trace_words_for(*old) : 0);
    }
    *record = (Record){.back = back, .given = back ? (uint8_t)given : 0};
    if (!back)
        *(Heading *)(record + 1) = draft.heading;
    return next;
}

#endif
