/* Writes the traces of an imaginary job, for situations that a real one reaches only by luck. */
#ifndef H5CLINIC_TESTS_FAKE_JOB_H
#define H5CLINIC_TESTS_FAKE_JOB_H

#include "model/model.h"
#include "trace/encoding.h"

enum { WORLD = 0x44000000 };

typedef struct {
    int size;
    GByteArray **bytes;
    Originals *originals; /* for each rank */
} FakeJob;

/* Every rank has called MPI_Init, and counts as killed on a host that we cannot see. */
FakeJob *fake_job_new(int size);
void fake_job_free(FakeJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FakeJob, fake_job_free)

TraceHeader *fake_header(const FakeJob *job, int rank);

typedef struct {
    CallId call;
    RecordState state;
    int64_t result;
    uint16_t depth;
    uint32_t thread;
    Word site;
    Value slots[SLOT_COUNT];
} FakeCall;

void fake_append(FakeJob *job, int rank, const FakeCall *call);

/* The same for a trace of no job, which starts with a header. */
void fake_append_to(GByteArray *trace, Originals *originals, const FakeCall *call);

#define WORD(slot, value) .slots[SLOT_##slot] = {.word = (Word)(value)}
#define TEXT(slot, text) .slots[SLOT_##slot] = {sizeof(text), text}
#define LIST(...) .slots[SLOT_NUMBERS] = {sizeof((Word[]){__VA_ARGS__}), (Word[]){__VA_ARGS__}}
#define RANGE(start, length)                                                                       \
    LIST(start), .slots[SLOT_SHAPE] = {3 * sizeof(Word), (Word[]){1, length, 1}}

#define DONE(job, rank, name, ...)                                                                 \
    fake_append(job, rank, &(FakeCall){CALL_##name, RECORD_SUCCEEDED, __VA_ARGS__})
#define PENDING(job, rank, name, ...)                                                              \
    fake_append(job, rank, &(FakeCall){CALL_##name, RECORD_OPEN, __VA_ARGS__})

/* A blocking receive that has returned. */
void fake_receive(FakeJob *job, int rank, int source, int tag);

GPtrArray *fake_traces(const FakeJob *job);
Model *fake_model(const FakeJob *job);

#endif
