/* What a job did, rebuilt from its traces. The rules read this and nothing else.
 *
 * Identifiers and handles differ between ranks, so they end here: a communicator is known by its
 * parent and creation order, a shared file by its ranks and opening order, an object by its path.
 * All texts are interned, and equal ones can be compared as pointers.
 */
#ifndef H5CLINIC_MODEL_MODEL_H
#define H5CLINIC_MODEL_MODEL_H

#include <obstack.h>

#include "model/mpi.h"
#include "model/selection.h"
#include "trace/properties.h"

#define MODEL_ERROR g_quark_from_static_string("h5clinic-model")

enum { MODEL_MAX_RANKS = 1 << 20 };

/* One call of the user's, with the MPI steps that its rank had taken before and after it. */
typedef struct Call {
    const Record *record;
    int rank;
    unsigned first_step, last_step;
    uint16_t id; /* these two are the record's, whose page may no longer be resident */
    uint8_t state;
} Call;

typedef struct {
    const char *label;
    const char *value;
} Argument;

typedef struct {
    const Call *call;
    const struct OpenFile *file;
    const char *object;         /* a path; NULL if it is unknown or does not matter */
    const Argument *arguments;  /* those that must agree, up to one without a label; or NULL */
    bool may_have_alias;        /* other ranks may know the object by another path */
    uint32_t value, value_type; /* digests of what an H5Awrite wrote; 0 for other calls */
} CollectiveCall;

/* An open of an object, or a query by name. */
typedef struct {
    const Call *call;
    const char *object;
} Lookup;

/* Calls that every rank of a group has to make alike: those on one file, or the opens of files. */
typedef struct Sequence {
    const Group *group;
    GArray **calls;                   /* of CollectiveCall, for each member */
    const struct Sequence *opened_in; /* for a file: the sequence and position of its open */
    unsigned position;
} Sequence;

/* NULL past the end of the member's calls. */
static inline const CollectiveCall *sequence_entry(const Sequence *sequence, int member,
                                                   unsigned position)
{
    const GArray *calls = sequence->calls[member];
    return position < calls->len ? &g_array_index(calls, CollectiveCall, position) : NULL;
}

enum { FILE_WRITABLE = 1 << 0, FILE_SWMR = 1 << 1, FILE_CLOSES_OBJECTS = 1 << 2 };

/* One H5Fcreate or H5Fopen on one rank, successful or not. */
typedef struct OpenFile {
    const Call *open;
    const char *name;              /* as the program gave it */
    const char *path;              /* real and absolute; NULL if the file did not exist */
    const char *sought;            /* the same even then; NULL if its folder did not exist either */
    Word born;                     /* in nanoseconds; 0 if the file system does not say */
    Word inode, size;              /* just after the call */
    int64_t held_from, held_until; /* its host's time after `open`, and before the last H5Fclose */
    const struct Failure *failure; /* of `open` */
    const FileAccess *access;      /* all zero for the default list */
    unsigned mode;                 /* FILE_ bits */
    Sequence *sequence; /* NULL unless the ranks opened it together, with the MPI-IO driver */
    int member;
    const Call *file_closed;   /* the H5Fclose of its last file identifier */
    const Call *released;      /* the call that closed the last thing in it, and so the file */
    const Call *refused_close; /* a last H5Fclose that failed while objects were open */
    const char *leftover; /* an object that was open at either close, and the call that opened it */
    const Call *leftover_open;
    GArray *lookups;       /* NULL if there were none */
    bool has_failed_close; /* of anything in it, after which HDF5 may or may not hold it */
    bool is_atomic;        /* by H5Fset_mpi_atomicity */

    /* Used while building. */
    struct GroupView *group_view;
    GQueue handles;
    unsigned file_ids;
    GHashTable *datasets;
    GHashTable *aliases; /* the paths of links that were made or moved */
    unsigned unlinks, flushes;
} OpenFile;

/* One rank's view of a dataset. */
typedef struct Dataset {
    const OpenFile *file;
    const char *path; /* NULL if unknown */
    unsigned era;     /* tells apart datasets that had the same path at different times */
    const Extent *extent;
    const Call *opened;            /* the first call that opened or created it */
    const DatasetStorage *storage; /* NULL if unknown; as given, if `opened` created it */
    bool has_unseen_writes;        /* whole chunks, written directly */
} Dataset;

/* Its chunks' shape, with as many dimensions as its extent; or no numbers. */
Numbers dataset_chunk(const Dataset *dataset);

/* Some consecutive elements of a write, in the order of its selection. */
typedef struct Sample {
    const char *type;
    Word first, elements;
    Word digest;       /* 0 unless they are few */
    const char *bytes; /* NULL if only that was kept */
    const struct Sample *next;
} Sample;

/* A read or write of one dataset. H5S_ALL is already replaced by what it stands for. */
typedef struct {
    const Call *call;
    const Dataset *dataset;
    const Extent *extent; /* the dataset's, at the time */
    Space file;
    const Space *memory; /* which the transfers of a loop share */
    const Sample *sample;
    Word buffer;           /* its address */
    uint32_t element_size; /* in memory; 0 if the datatype is invalid */
    unsigned flushes;      /* of its file, before it */
    unsigned phase;        /* barrier-like calls that all the file's ranks had made when it ended */
    unsigned position;     /* in the file's sequence; or the next call's, if independent */
    uint16_t fallback;     /* why it was not collective after all, in HDF5's bits */
    bool is_write, is_collective;
    bool memory_follows_file; /* the buffer is laid out like the dataset */
} Transfer;

/* Whether the file selection's coordinates are the dataset's. Outside chunked data, a dataspace
 * with rows of another length addresses other elements. */
bool transfer_has_dataset_coordinates(const Transfer *transfer);

typedef struct Failure {
    const Call *call;
    const OpenFile *file;
    const char *object;
    const char *reason;  /* in HDF5's words */
    bool was_printed;    /* the program had HDF5's error printing on */
    bool had_invalid_id; /* it was handed the result of a call that had failed */
    bool loses_data;     /* a write or resize; or a flush or close of something that was open */
    bool was_recovered;  /* the same name was later opened or created */
} Failure;

typedef enum {
    FATE_MISSING, /* no trace */
    FATE_RUNNING,
    FATE_EXITED,
    FATE_ABORTED,
    FATE_CRASHED,
    FATE_KILLED, /* gone without a word, or on a host that we cannot see */
} Fate;

typedef struct {
    const char *path;
    Word bias, low, high, size, modified;
} Module;

typedef struct {
    const Trace *trace;
    Fate fate;
    const char *gap; /* why the trace is not whole, or NULL */
    GArray *modules;
    GArray *blocks;            /* of BlockFact; NULL if there are none */
    GPtrArray *memory_reports; /* Memcheck's on the user's memory; NULL if it did not run */
    GArray *steps;
    const Call *open_call; /* the user's call that never returned */
    const Record *last_call;
    const Record *last_work; /* its latest successful transfer or creation */
    double hdf5_seconds;
    bool has_called_exit;       /* though it may still be in HDF5's exit handler */
    const Call *finalize;       /* once MPI_Finalize has run its callbacks */
    bool finalize_ends_hdf5;    /* one of which shut HDF5 down */
    const Call *open_mpio_list; /* an H5Pset_fapl_mpio whose list was still open */
    Wait wait;
    GArray *epochs; /* see order.c */
} Rank;

typedef struct {
    int size;
    Rank *ranks;
    GPtrArray *files;     /* of OpenFile, by rank and then in order of opening */
    GPtrArray *sequences; /* of Sequence; a file's follows the one that it was opened in */
    GPtrArray *datasets;  /* like the next two, by rank and in order */
    GPtrArray *transfers;
    GPtrArray *failures;
    GHashTable *kept_apart;   /* Record -> a number; findings merge only where theirs is equal */
    unsigned other_processes; /* that used HDF5 or MPI, but were not ranks */
    const char *unchecked;    /* an HDF5 call whose transfers are not in `transfers` */
    const char *unmodelled;   /* something that may order ranks unseen */
    bool is_partial;          /* some rank has a gap */
    unsigned flags;
    bool is_replayed;

    GPtrArray *traces;
    struct Trimmer *trimmer;
    struct obstack memory;
    GStringChunk *texts;
    GArray *owned;
} Model;

typedef enum {
    /* The watchdog saw the job stand still, with no second thread that could call MPI. A trace
     * cannot show that. */
    MODEL_SEEN_STILL = 1 << 0,
    MODEL_MPI_ONLY = 1 << 1, /* enough to prove a deadlock, and much quicker */
    /* The job was watched, and was not seen to stand still: its traces may be a snapshot. */
    MODEL_SEEN_MOVING = 1 << 2,
    MODEL_RUNS_ELSEWHERE = 1 << 3, /* ranks on other hosts that have not ended are running */
} ModelFlag;

/* Builds the model of the one job that wrote `traces`. */
Model *model_build(GPtrArray *traces, unsigned flags, GError **error);
void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

/* Zeroed memory, interned text and containers, all of which last as long as the model. */
Model *model_new(void);
void *model_allocate(Model *model, size_t bytes);
#define MODEL_NEW(model, Type) ((Type *)model_allocate(model, sizeof(Type)))
void *model_copy(Model *model, const void *source, size_t bytes);
const char *model_text(Model *model, const char *text);
GArray *model_array(Model *model, size_t element_size);
GPtrArray *model_pointers(Model *model);
GHashTable *model_keep_table(Model *model, GHashTable *table);

static inline Call call_of(const Record *record, int rank, unsigned steps)
{
    return (Call){record, rank, steps, steps, record_heading(record)->call, record->state};
}

static inline const char *call_name(const Call *call)
{
    return call_table[call->id].name;
}

static inline Word call_site(const Call *call)
{
    return record_heading(call->record)->site;
}

static inline Effect call_effect(const Call *call)
{
    return call_table[call->id].effect;
}

static inline bool call_succeeded(const Call *call)
{
    return call->state == RECORD_SUCCEEDED;
}

static inline bool call_creates(const Call *call)
{
    return call_table[call->id].flags & CREATES;
}

/* Whether several ranks have the file open together. */
static inline bool file_is_shared(const OpenFile *file)
{
    return file->sequence && file->sequence->group->size > 1;
}

/* Whether the rank itself declared failure. */
static inline bool rank_gave_up(const Rank *rank)
{
    return rank->fate == FATE_ABORTED ||
           (rank->fate == FATE_EXITED && rank->trace->header.exit_status != 0);
}

/* The call that made one link of a transfer's selection. */
static inline Call selecting_call(const Transfer *transfer, const Selection *link)
{
    return call_of(link->record, transfer->call->rank, 0);
}

/* "4 x 6", or "scalar". */
char *describe_dims(Numbers dims);

#endif
