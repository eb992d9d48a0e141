#include "probe/call.h"

#include <stdlib.h>
#include <string.h>

#include "probe/recorder.h"

void *call_borrow(Call *call, size_t bytes)
{
    size_t words = trace_words_for(bytes);
    if (!SELDOM(words > CALL_SCRATCH_WORDS - call->scratch_used)) {
        call->scratch_used += words;
        return call->scratch + call->scratch_used - words;
    }
    void **block = malloc(sizeof *block + bytes);
    if (!block) {
        recorder_stop("the probe ran out of memory");
        return NULL;
    }
    *block = call->borrowed;
    call->borrowed = block;
    return block + 1;
}

void call_release(Call *call)
{
    while (call->borrowed) {
        void **block = call->borrowed;
        call->borrowed = *block;
        free(block);
    }
}

Value text_value(const char *text)
{
    return (Value){text ? strlen(text) + 1 : 0, text};
}
