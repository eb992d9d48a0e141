/* The trace format: one file per process, a header followed by records.
 *
 * The probe appends a record when a call is entered and completes it in place on return, so a
 * record that is still open says where the process is. What the arguments do not show follows the
 * call as fact records. All numbers have the byte order of the machine that ran the program.
 *
 * A full record is a Record, a Heading, a word for the result if the call makes an identifier or a
 * request, and one value for each stored argument of its row in the call table: a word, or a blob
 * (a word giving its length in bytes, then the bytes, padded to a word).
 *
 * A loop makes much the same call again and again, and fresh pages are a large part of the cost of
 * recording. So a record may repeat an earlier full one, its original. It then has no Heading, and
 * only those values that differ.
 */
#ifndef H5CLINIC_TRACE_FORMAT_H
#define H5CLINIC_TRACE_FORMAT_H

#include <stdint.h>

#define TRACE_MAGIC "H5CLINIC"
#define TRACE_SUFFIX ".trace"

/* How `h5clinic record` instructs the probe. */
#define TRACE_FOLDER_VARIABLE "H5CLINIC_TRACE"
#define TRACE_LIMIT_VARIABLE "H5CLINIC_TRACE_LIMIT" /* in MiB a rank */
#define TRACE_COMPARE_ALL_VARIABLE "H5CLINIC_COMPARE_ALL"

enum {
    TRACE_VERSION = 1,
    TRACE_MAX_DIMS = 32, /* HDF5's H5S_MAX_RANK */
    TRACE_MACHINE_BYTES = 64,
    TRACE_RECENT_CALLS = 16,
};

typedef uint64_t Word;

typedef enum {
    TRACE_EXITED = 1 << 0,          /* exit_status is valid */
    TRACE_THREAD_MULTIPLE = 1 << 1, /* any thread may call MPI at any time */
    TRACE_MPI_ABORT = 1 << 2,
    TRACE_SAW_HDF5 = 1 << 3,
    TRACE_FORKED = 1 << 4, /* a recorded process's child, with its identifiers and launcher_rank */
    TRACE_FULL = 1 << 5,   /* recording stopped for want of space, so `recent` is kept */
} TraceFlag;

/* What is kept of a call of the user's once the trace can grow no more. */
typedef struct {
    uint64_t site;
    uint16_t call;
    uint16_t state; /* a RecordState */
    uint32_t thread;
} RecentCall;

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t flags;
    uint64_t used;     /* bytes of header and whole records; written after the record */
    uint64_t activity; /* grows whenever a call is entered or left */
    int32_t pid;
    int32_t launcher_rank; /* from the environment; -1 without a launcher */
    int32_t rank;          /* in MPI_COMM_WORLD; -1 before MPI_Init */
    int32_t size;
    uint64_t start_ticks;  /* with machine and pid, identifies the process */
    int32_t launcher_size; /* from the environment; -1 without a launcher */
    int32_t exit_status;
    int32_t signal; /* a fatal signal that was delivered, or 0 */
    uint32_t open_mpi_calls;
    uint64_t signal_site;
    uint32_t quiet_threads;     /* live threads that never run the program's code */
    uint32_t helper_threads;    /* the other live ones that pthread_create made */
    uint64_t recent_count;      /* calls made since recording stopped */
    uint64_t job;               /* tells apart the jobs that share a folder */
    int64_t started;            /* nanoseconds since 1970 */
    uint64_t shared_memory_end; /* no FACT_SHARED_MEMORY lies past this offset */
    char machine[TRACE_MACHINE_BYTES];
    char launcher[16];
    char hdf5_version[24];
    char mpi_version[96];
    char stopped[248];                     /* why recording stopped early; empty in a whole trace */
    RecentCall recent[TRACE_RECENT_CALLS]; /* a ring: the nth is at n % TRACE_RECENT_CALLS */
} TraceHeader;

typedef enum { RECORD_OPEN, RECORD_SUCCEEDED, RECORD_FAILED } RecordState;

typedef struct {
    uint16_t back; /* words from the start of its original to its own; 0 in a full record */
    uint8_t given; /* in a repeat, a bit for each stored argument whose value follows */
    uint8_t state;
    float seconds; /* 0 in nested MPI calls; in whole ticks for a function that is called often */
} Record;

typedef struct {
    uint16_t call;   /* a CallId */
    uint16_t depth;  /* recorded calls that were open on this thread */
    uint32_t thread; /* numbered from 0 in order of first call */
    uint64_t site;   /* see SITE_IS_RECORD; 0 in nested MPI calls and facts */
} Heading;

enum { HEADING_WORDS = 2 };

_Static_assert(sizeof(TraceHeader) == 824, "the header layout is part of the format");
_Static_assert(sizeof(Record) == sizeof(Word) && sizeof(Heading) == HEADING_WORDS * sizeof(Word),
               "the record layout is part of the format");

static inline const Heading *record_heading(const Record *record)
{
    return (const Heading *)(record - record->back + 1);
}

/* Where its result is, if it has one, and then its values. */
static inline Word *record_body(const Record *record)
{
    return (Word *)(record + 1) + (record->back ? 0 : HEADING_WORDS);
}

/* A site says where in the user's code a call was made. It is a return address or, with this bit,
 * the offset of a FACT_STACK or FACT_SCRIPT_LINE in the same trace. */
#define SITE_IS_RECORD (UINT64_C(1) << 63)

/* MPI's special ranks and tags, whose own values differ between implementations. */
enum { TRACE_ANY = -1, TRACE_NOBODY = -2 };

/* ARG_MODE in FACT_SPACE. */
enum { SPACE_SIMPLE, SPACE_NULL };

/* ARG_MODE in FACT_SHARED_MEMORY. */
enum { SHARED_FILE, SHARED_POSIX, SHARED_SYSTEM_V };

static inline uint64_t trace_words_for(uint64_t bytes)
{
    return (bytes + sizeof(Word) - 1) / sizeof(Word);
}

#endif
