/* What a rank's witness says of it, in a small file beside the traces.
 *
 * A trace that is read on another host may be old, in whole or in part, and no clock can tell. So a
 * reader posts a question, which is a random number, and trusts only the testimonies that repeat
 * it. The digest in such an answer then shows whether the reader sees the trace as its rank does.
 */
#ifndef H5CLINIC_LAUNCH_TESTIMONY_H
#define H5CLINIC_LAUNCH_TESTIMONY_H

#include "trace/reader.h"

#define TESTIMONY_PREFIX "witness-"
#define QUESTION_NAME TESTIMONY_PREFIX "question"

typedef enum {
    STANCE_MOVING,
    STANCE_QUIET, /* no call has begun or ended for a while */
    STANCE_STILL, /* and it has exited, or is in an MPI call that it had the processor to leave */
} Stance;

typedef enum { PHASE_RUNNING, PHASE_TOLD_TO_END, PHASE_GONE } Phase;

typedef struct {
    TraceHeader header; /* as last seen; until there is a trace, it only names the process */
    uint64_t question;  /* the last one that the witness read */
    uint64_t digest;    /* of the trace that goes with this header; or 0 */
    uint32_t stance, phase;
    uint64_t is_confirmed; /* the rank has stood still since that question */
} Testimony;

/* Grows with whatever the rank does. */
static inline uint64_t header_activity(const TraceHeader *header)
{
    return header->activity + header->flags + (uint32_t)header->signal;
}

static inline int testimony_job_size(const Testimony *testimony)
{
    return MAX(testimony->header.size, testimony->header.launcher_size);
}

uint64_t trace_digest(const Trace *trace);

/* A set of Testimony, in which a trace's header finds its process's. */
GHashTable *testimonies_read(const char *folder);

/* Overwrites the file in place. One that has been removed stays so. */
void testimony_write(const Testimony *testimony, const char *path);

/* Returns the new question, or 0 if the folder cannot be written. */
uint64_t question_ask(const char *folder);
uint64_t question_read(const char *folder);

/* An end order is a number that, in the question's place, makes a job's witnesses kill their ranks.
 * Each job has its own, so that a stale view of the folder never ends a later one. */
uint64_t end_order_new(void);
void end_order_give(const char *folder, uint64_t order);

/* In seconds: how long a witness waits between looks, so that a job of any size makes about 200
 * requests a second of the file system at most; and how long its answer may take. */
double witness_interval(int ranks);
double witness_answer_limit(int ranks);

#endif
