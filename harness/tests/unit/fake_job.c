#include "tests/unit/fake_job.h"

#include <string.h>

FakeJob *fake_job_new(int size)
{
    FakeJob *job = g_new(FakeJob, 1);
    *job = (FakeJob){size, g_new(GByteArray *, (size_t)size), g_new0(Originals, (size_t)size)};
    for (int rank = 0; rank < size; rank++) {
        TraceHeader header = {
            .version = TRACE_VERSION, .flags = TRACE_SAW_HDF5, .rank = rank, .size = size};
        memcpy(header.magic, TRACE_MAGIC, sizeof header.magic);
        job->bytes[rank] =
            g_byte_array_append(g_byte_array_new(), (const uint8_t *)&header, sizeof header);
        DONE(job, rank, MPI_Init, .depth = 0);
        DONE(job, rank, FACT_COMM, WORD(COMM, WORLD), WORD(MODE, rank), LIST(0, 1, (Word)size));
    }
    return job;
}

void fake_job_free(FakeJob *job)
{
    for (int rank = 0; rank < job->size; rank++)
        g_byte_array_unref(job->bytes[rank]);
    g_free(job->bytes);
    g_free(job->originals);
    g_free(job);
}

TraceHeader *fake_header(const FakeJob *job, int rank)
{
    return (TraceHeader *)job->bytes[rank]->data;
}

void fake_append_to(GByteArray *trace, Originals *originals, const FakeCall *call)
{
    const CallInfo *info = &call_table[call->call];
    Value values[CALL_MAX_ARGS] = {0};
    for (int i = 0; info->args[i] != ARG_END; i++)
        values[i] = call->slots[arg_table[info->args[i]].slot];
    Draft draft = {{(uint16_t)call->call, call->depth, call->thread, call->site}, values};
    size_t start = trace->len;
    size_t room = draft_words(draft) * sizeof(Word);
    g_byte_array_set_size(trace, (unsigned)(start + room));
    Record *record = memset(trace->data + start, 0, room);
    uint16_t back =
        find_original(originals, (Word *)trace->data, start / sizeof(Word), draft.heading);
    const uint8_t *end = (uint8_t *)draft_write(draft, record, back, memcpy);
    record->state = (uint8_t)call->state;
    if (call_has_result(call->call))
        *record_body(record) = (Word)call->result;
    g_byte_array_set_size(trace, (unsigned)(end - trace->data));
    ((TraceHeader *)trace->data)->used = trace->len;
}

void fake_append(FakeJob *job, int rank, const FakeCall *call)
{
    fake_append_to(job->bytes[rank], &job->originals[rank], call);
}

void fake_receive(FakeJob *job, int rank, int source, int tag)
{
    DONE(job, rank, MPI_Recv, WORD(COMM, WORLD), WORD(SOURCE, source), WORD(SOURCE_TAG, tag));
    DONE(job, rank, FACT_COMPLETED, LIST(0, (Word)source, (Word)tag));
}

GPtrArray *fake_traces(const FakeJob *job)
{
    GPtrArray *traces = g_ptr_array_new_with_free_func((GDestroyNotify)trace_free);
    for (int rank = 0; rank < job->size; rank++) {
        g_autoptr(GBytes) bytes = g_bytes_new(job->bytes[rank]->data, job->bytes[rank]->len);
        Trace *trace = trace_from_bytes(bytes, NULL);
        if (trace)
            g_ptr_array_add(traces, trace);
    }
    return traces;
}

Model *fake_model(const FakeJob *job)
{
    g_autoptr(GPtrArray) traces = fake_traces(job);
    g_autoptr(GError) error = NULL;
    Model *model = model_build(traces, 0, &error);
    g_assert_no_error(error);
    return model;
}
