/* The call table, which the probe and the analysis share. The rows are in calls.def. */
#ifndef H5CLINIC_TRACE_CALLS_H
#define H5CLINIC_TRACE_CALLS_H

#include <stdbool.h>
#include <stddef.h>

#include "trace/format.h"

enum {
    CALL_MAX_ARGS = 13, /* H5Acreate_by_name_async */
    FIRST_HDF5_CALL = 100,
    FIRST_MPI_CALL = 500,
    CALL_LIMIT = 800,
};

typedef enum {
#define CALL(number, name, ...) CALL_##name = (number),
#include "trace/calls.def"
#undef CALL
} CallId;

typedef enum {
    ARG_END,
#define ARG(kind, slot, storage) ARG_##kind,
#include "trace/args.def"
#undef ARG
    ARG_KINDS
} ArgKind;

typedef enum {
    SLOT_NONE,
    SLOT_ID,
    SLOT_NAME,
    SLOT_OTHER_ID,
    SLOT_OTHER_NAME,
    SLOT_ATTRIBUTE,
    SLOT_MODE,
    SLOT_TYPE,
    SLOT_PROPERTIES,
    SLOT_SPACE,
    SLOT_MEMORY_SPACE,
    SLOT_DXPL,
    SLOT_BUFFER,
    SLOT_TIME,
    SLOT_NUMBERS,
    SLOT_SHAPE,
    SLOT_LIMITS,
    SLOT_DATA,
    SLOT_COMM,
    SLOT_DESTINATION,
    SLOT_TAG,
    SLOT_SOURCE,
    SLOT_SOURCE_TAG,
    SLOT_ROOT,
    SLOT_BYTES,
    SLOT_COUNT
} Slot;

typedef enum { STORED_AS_NOTHING, STORED_AS_WORD, STORED_AS_BLOB } Storage;

/* What a call does to the state that the model keeps. */
typedef enum {
    EFFECT_NOTHING,   /* recorded only for its failure, or for the MPI calls inside it */
    EFFECT_UNCHECKED, /* moves data in a way that the rules do not see */
    EFFECT_MODULE,
    EFFECT_EXITING,

    EFFECT_OPEN_FILE,
    EFFECT_FILE_IDENTITY,
    EFFECT_ALIAS_FILE,
    EFFECT_FLUSH,
    EFFECT_SET_ATOMICITY,
    EFFECT_USE_MPIO,
    EFFECT_OPEN_OBJECT,
    EFFECT_OPEN_ATTRIBUTE,
    EFFECT_OPEN_DATASET,
    EFFECT_COMMIT_TYPE,
    EFFECT_CHANGE,
    EFFECT_WRITE_ATTRIBUTE,
    EFFECT_ATTRIBUTE_VALUE,
    EFFECT_UNLINK,
    EFFECT_RETAIN,
    EFFECT_CLOSE,
    EFFECT_CLOSE_LIBRARY,
    EFFECT_ERROR_TEXT,

    EFFECT_DATASET_EXTENT,
    EFFECT_DATASET_STORAGE,
    EFFECT_SET_EXTENT,
    EFFECT_REFRESH,
    EFFECT_READ,
    EFFECT_WRITE,
    EFFECT_SAMPLE,
    EFFECT_FALLBACK,
    EFFECT_BUFFER_BOUNDS,
    EFFECT_TRANSFER_MODE,
    EFFECT_COPY_PLIST,

    EFFECT_NEW_SPACE,
    EFFECT_DATASET_SPACE,
    EFFECT_COPY_SPACE,
    EFFECT_RESHAPE_SPACE,
    EFFECT_REPLACE_SPACE, /* leaves a selection that the model cannot follow */
    EFFECT_SPACE_EXTENT,
    EFFECT_SELECT_HYPERSLAB,
    EFFECT_SELECT_POINTS,
    EFFECT_COPY_SELECTION,
    EFFECT_COMBINE_SELECTIONS,
    EFFECT_SELECT_ALL,
    EFFECT_SELECT_NONE,
    EFFECT_SELECT_OFFSET,

    FIRST_MPI_EFFECT,
    EFFECT_INIT = FIRST_MPI_EFFECT,
    EFFECT_FINALIZE,
    EFFECT_FINALIZING,
    EFFECT_ABORT,
    EFFECT_MEET, /* an MPI collective */
    EFFECT_MESSAGE,
    EFFECT_START,
    EFFECT_WAIT,
    EFFECT_COMPLETED,
    EFFECT_FREE_REQUEST,
    EFFECT_COMM_MEMBERS,
    EFFECT_FREE_COMM,
    EFFECT_UNMODELLED,
    EFFECT_COUNT
} Effect;

typedef enum {
    COLLECTIVE = 1 << 0, /* on a file opened with the MPI-IO driver */
    CREATES = 1 << 1,
    GIVES_ID = 1 << 2, /* returns a hid_t; the other calls return an int */

    /* Whose entry into an MPI collective precedes whose return from it. */
    FLOWS_ALL = 1 << 3,
    FLOWS_FROM_ROOT = 1 << 4,
    FLOWS_TO_ROOT = 1 << 5,
    FLOWS_UPWARD = 1 << 6,

    SYNCHRONOUS = 1 << 7, /* a send that returns only once its receive has started */
    BUFFERED = 1 << 8,    /* a send that never waits */
    PEEKS = 1 << 9,       /* sees a message and leaves it there */
    POLLS = 1 << 10,      /* never waits, and is recorded only when it finds something */
    NEEDS_ONE = 1 << 11,  /* returns when any of its requests completes */

    IF_FAILED = 1 << 12,  /* a local HDF5 call that is recorded only when it fails */
    LOOKS_UP = 1 << 13,   /* may read a file's metadata, and changes none */
    PERSISTENT = 1 << 14, /* makes a request that each MPI_Start posts anew */
} CallFlag;

typedef struct {
    const char *name;
    Effect effect;
    unsigned flags;
    uint8_t args[CALL_MAX_ARGS + 1]; /* ArgKind, up to ARG_END */
    uint16_t stored, blobs;          /* a bit for each position */
} CallInfo;

/* Before a loop over the arguments of a row. */
#define UNROLLED _Pragma("GCC unroll 13")

typedef struct {
    uint8_t slot;
    uint8_t storage;
} ArgInfo;

/* One argument's value. For a blob, `word` is its length in bytes. */
typedef struct {
    Word word;
    const void *blob;
} Value;

extern const CallInfo call_table[CALL_LIMIT]; /* unused numbers have no name */
extern const ArgInfo arg_table[];

/* 1 + the position of a call's first argument of a kind, or 0. */
extern const uint8_t call_positions[CALL_LIMIT][ARG_KINDS];

static inline bool call_has_arg(unsigned call, ArgKind kind)
{
    return call_positions[call][kind] > 0;
}

/* Whether its record keeps the identifier or request that it makes. */
static inline bool call_has_result(unsigned call)
{
    return call_table[call].flags & GIVES_ID || call_has_arg(call, ARG_NEW_REQUEST);
}

static inline bool call_is_hdf5(unsigned call)
{
    return call >= FIRST_HDF5_CALL && call < FIRST_MPI_CALL;
}

static inline bool call_is_transfer(unsigned call)
{
    return call_table[call].effect == EFFECT_READ || call_table[call].effect == EFFECT_WRITE;
}

static inline bool call_is_mpi(unsigned call)
{
    return call >= FIRST_MPI_CALL;
}

#endif
