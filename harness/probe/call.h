/* A call in progress, as the parts of the probe see it.
 *
 * Every wrapped function takes only integers and pointers, which the x86-64 and AArch64 calling
 * conventions pass alike, a word each. So one wrapper shape forwards them all, and the probe needs
 * none of HDF5's headers. The upper half of a word that holds an int is undefined: cast it.
 */
#ifndef H5CLINIC_PROBE_CALL_H
#define H5CLINIC_PROBE_CALL_H

#include "probe/symbols.h"
#include "trace/calls.h"

#define WORD_PARAMETERS                                                                            \
    Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k,        \
        Word l, Word m

typedef Word (*WordFunction)(WORD_PARAMETERS);

static inline Word call_forward(WordFunction real, const Word *a)
{
    return real(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12]);
}

enum { CALL_SCRATCH_WORDS = 4 * TRACE_MAX_DIMS };

typedef struct {
    CallId id;
    Word *args;
    Value values[CALL_MAX_ARGS]; /* what the record stores of each argument */
    int64_t result;
    bool failed;
    bool has_large_counts; /* MPI_Count in place of int */

    /* Memory that lasts until the call has returned; see call_borrow. */
    size_t scratch_used;
    Word scratch[CALL_SCRATCH_WORDS];
    void *borrowed; /* a chain of heap blocks, for what the scratch cannot hold */
} Call;

/* Memory for the rest of the call. If there is none, recording stops and this returns NULL. */
void *call_borrow(Call *call, size_t bytes);
void call_release(Call *call);

/* The argument of this kind, which the call has, and those after it. */
static inline const Word *call_args_from(const Call *call, ArgKind kind)
{
    return call->args + call_positions[call->id][kind] - 1;
}

/* The argument of this kind, or 0 if the call has none. */
static inline Word call_arg(const Call *call, ArgKind kind)
{
    return call_has_arg(call->id, kind) ? *call_args_from(call, kind) : 0;
}

Value text_value(const char *text);

static inline Value words_value(const Word *words, size_t count)
{
    return (Value){words ? count * sizeof(Word) : 0, words};
}

#endif
