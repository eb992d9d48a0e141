/* A table of bounded size from 64-bit digests to non-zero words, which remembers what was costly to
 * find out. It starts small, to stay in the cache, and forgets everything when it fills up. Reading
 * takes no lock. */
#ifndef H5CLINIC_PROBE_MEMO_H
#define H5CLINIC_PROBE_MEMO_H

#include <stddef.h>

#include "trace/digest.h"

/* A digest starts from its subject, so that equal words about different things stay apart. */
enum { MEMO_WALK = 1, MEMO_STACK, MEMO_CODE, MEMO_SCRIPT_LINE };
enum { MEMO_ENTRIES = 1 << 17 };

/* `check` is the digest XOR the value, so an entry that is half written matches nothing. */
typedef struct {
    Word check, value;
} MemoEntry;

extern MemoEntry memo[MEMO_ENTRIES];
extern _Atomic Word memo_mask; /* of the part in use */

static inline Word memo_digest(Word subject, Word first, Word second)
{
    return digest_word(digest_word(digest_word(0, subject), first), second);
}

/* 0 if it is not there. */
static inline Word memo_get(Word digest)
{
    Word mask = memo_mask;
    for (Word i = digest;; i++) {
        const MemoEntry *entry = &memo[i & mask];
        Word value = __atomic_load_n(&entry->value, __ATOMIC_RELAXED);
        if (!value || (__atomic_load_n(&entry->check, __ATOMIC_RELAXED) ^ value) == digest)
            return value;
    }
}

void memo_put(Word digest, Word value);

/* For a forked child, whose trace has none of its parent's records. */
void memo_forget(void);

#endif
