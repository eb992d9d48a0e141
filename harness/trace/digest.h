/* A quick digest of bytes, for telling whether two ranks or two hosts see the same. */
#ifndef H5CLINIC_TRACE_DIGEST_H
#define H5CLINIC_TRACE_DIGEST_H

#include <string.h>

#include "trace/format.h"

/* Both halves of the product are used, or a change of sign in a double would reach few bits. */
static inline Word digest_word(Word digest, Word word)
{
    unsigned __int128 product = (unsigned __int128)(digest ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return (Word)product ^ (Word)(product >> 64);
}

/* The lanes do not wait for each other. */
static inline Word digest_bytes(const void *bytes, size_t count)
{
    enum { LANES = 4, STEP = LANES * sizeof(Word) };
    Word lanes[LANES];
    for (int lane = 0; lane < LANES; lane++)
        lanes[lane] = digest_word(UINT64_MAX, (Word)lane << 32);
    for (size_t done = 0; done < count; done += STEP) {
        Word words[LANES] = {0};
        if (count - done >= STEP)
            memcpy(words, (const char *)bytes + done, STEP);
        else
            memcpy(words, (const char *)bytes + done, count - done);
#pragma GCC unroll 4
        for (int lane = 0; lane < LANES; lane++)
            lanes[lane] = digest_word(lanes[lane], words[lane]);
    }
    Word digest = count;
    for (int lane = 0; lane < LANES; lane++)
        digest = digest_word(digest, lanes[lane]);
    return digest;
}

#endif
