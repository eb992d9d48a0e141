#include "trace/calls.h"

/* Gives `use` the bare kinds of a row. The padding ends the list. */
#define WITH_KINDS(use, ...)                                                                       \
    use(__VA_ARGS__, END, END, END, END, END, END, END, END, END, END, END, END, END)
#define KINDS(a, b, c, d, e, f, g, h, i, j, k, l, m, ...)                                          \
    ARG_##a, ARG_##b, ARG_##c, ARG_##d, ARG_##e, ARG_##f, ARG_##g, ARG_##h, ARG_##i, ARG_##j,      \
        ARG_##k, ARG_##l, ARG_##m

/* CallInfo's `stored` in the lower half, and its `blobs` in the upper. */
enum { BLOB_SHIFT = 16, AS_NOTHING = 0, AS_WORD = 1, AS_BLOB = 1 | 1 << BLOB_SHIFT };
enum {
    BITS_END,
#define ARG(kind, slot, storage) BITS_##kind = AS_##storage,
#include "trace/args.def"
#undef ARG
};
#define BITS(a, b, c, d, e, f, g, h, i, j, k, l, m, ...)                                           \
    (BITS_##a | BITS_##b << 1 | BITS_##c << 2 | BITS_##d << 3 | BITS_##e << 4 | BITS_##f << 5 |    \
     BITS_##g << 6 | BITS_##h << 7 | BITS_##i << 8 | BITS_##j << 9 | BITS_##k << 10 |              \
     BITS_##l << 11 | BITS_##m << 12)

const CallInfo call_table[CALL_LIMIT] = {
#define CALL(number, name, effect, flags, ...)                                                     \
    [number] = {#name,                                                                             \
                EFFECT_##effect,                                                                   \
                (flags),                                                                           \
                {WITH_KINDS(KINDS, __VA_ARGS__)},                                                  \
                WITH_KINDS(BITS, __VA_ARGS__) & UINT16_MAX,                                        \
                WITH_KINDS(BITS, __VA_ARGS__) >> BLOB_SHIFT},
#include "trace/calls.def"
#undef CALL
};

const ArgInfo arg_table[] = {
#define ARG(kind, slot, storage) [ARG_##kind] = {SLOT_##slot, STORED_AS_##storage},
#include "trace/args.def"
#undef ARG
};

/* From the last argument to the first, so that the first of a kind overrides the others. */
#define POSITIONS(a, b, c, d, e, f, g, h, i, j, k, l, m, ...)                                      \
    [ARG_##m] = 13, [ARG_##l] = 12, [ARG_##k] = 11, [ARG_##j] = 10, [ARG_##i] = 9, [ARG_##h] = 8,  \
    [ARG_##g] = 7, [ARG_##f] = 6, [ARG_##e] = 5, [ARG_##d] = 4, [ARG_##c] = 3, [ARG_##b] = 2,      \
    [ARG_##a] = 1

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverride-init"
const uint8_t call_positions[CALL_LIMIT][ARG_KINDS] = {
#define CALL(number, name, effect, flags, ...) [number] = {WITH_KINDS(POSITIONS, __VA_ARGS__)},
#include "trace/calls.def"
#undef CALL
};
#pragma GCC diagnostic pop
