#include "rules/rules.h"
#include "tests/suites.h"
#include "tests/unit/fake_job.h"

enum { FILE_ID = 100, SPACE_ID, DATASET_ID };

/* Two ranks create a dataset in a shared file, and each writes its half, twice, swapping halves
 * after a message each way. The job is correct. */
static FakeJob *correct_job(void)
{
    FakeJob *job = fake_job_new(2);
    for (int rank = 0; rank < 2; rank++) {
        DONE(job, rank, H5Fcreate, .result = FILE_ID, TEXT(NAME, "out.h5"));
        DONE(job, rank, MPI_Comm_dup, .depth = 1, WORD(COMM, WORLD));
        DONE(job, rank, FACT_FILE, TEXT(NAME, "/out.h5"), WORD(MODE, FILE_EXISTS));
        DONE(job, rank, H5Screate_simple, .result = SPACE_ID);
        DONE(job, rank, FACT_SPACE, WORD(SPACE, SPACE_ID), LIST(8));
        DONE(job, rank, H5Dcreate2, .result = DATASET_ID, WORD(ID, FILE_ID), TEXT(NAME, "x"),
             WORD(SPACE, SPACE_ID));
        DONE(job, rank, FACT_DATASET, WORD(ID, DATASET_ID), LIST(8));
        for (int round = 0; round < 2; round++) {
            DONE(job, rank, H5Sselect_hyperslab, WORD(SPACE, SPACE_ID),
                 RANGE((Word)((rank + round) % 2 * 4), 4));
            DONE(job, rank, H5Dwrite, WORD(ID, DATASET_ID), WORD(SPACE, SPACE_ID));
            DONE(job, rank, MPI_Send, WORD(COMM, WORLD), WORD(DESTINATION, 1 - rank));
            fake_receive(job, rank, 1 - rank, 0);
        }
        DONE(job, rank, H5Dclose, WORD(ID, DATASET_ID));
        DONE(job, rank, H5Fclose, WORD(ID, FILE_ID));
        fake_header(job, rank)->flags |= TRACE_EXITED;
    }
    return job;
}

static unsigned count_findings(Model *model)
{
    g_autoptr(GPtrArray) findings = findings_new();
    g_autoptr(GPtrArray) unchecked = g_ptr_array_new_with_free_func(g_free);
    diagnose(model, findings, unchecked);
    return findings->len;
}

START_TEST(values_survive_the_round_trip)
{
    g_autoptr(FakeJob) job = fake_job_new(1);
    size_t cursor = job->bytes[0]->len;
    PENDING(job, 0, H5Acreate_by_name, .result = -7, WORD(ID, UINT64_C(1) << 56),
            TEXT(NAME, "exactly"), TEXT(ATTRIBUTE, "more than a word"), WORD(SPACE, 3));
    g_autoptr(GPtrArray) traces = fake_traces(job);
    Event event;
    ck_assert_int_eq(trace_next(traces->pdata[0], &cursor, &event), TRACE_EVENT);
    ck_assert_str_eq(event.info->name, "H5Acreate_by_name");
    ck_assert_int_eq(event.record->state, RECORD_OPEN);
    ck_assert_int_eq(event.result, -7);
    ck_assert_int_eq(event_word(&event, SLOT_ID), INT64_C(1) << 56);
    ck_assert_str_eq(event_text(&event, SLOT_NAME), "exactly");
    ck_assert_str_eq(event_text(&event, SLOT_ATTRIBUTE), "more than a word");
    ck_assert_str_eq(event_text(&event, SLOT_TYPE), "");
    ck_assert_int_eq(event_word(&event, SLOT_SPACE), 3);
    ck_assert(!event_has(&event, SLOT_COMM));
    ck_assert_int_eq(trace_next(traces->pdata[0], &cursor, &event), TRACE_END);
}
END_TEST

START_TEST(the_layout_of_format_1_is_fixed)
{
    g_autoptr(FakeJob) job = fake_job_new(1);
    size_t start = job->bytes[0]->len;
    DONE(job, 0, H5Gopen2, .result = 9, .depth = 2, WORD(ID, 5), TEXT(NAME, "g"));
    DONE(job, 0, H5Gopen2, .result = 10, .depth = 2, WORD(ID, 5), TEXT(NAME, "h"));
    const Word expected[] = {1 << 24,
                             124 | 2 << 16,
                             0,
                             9,
                             5,
                             2,
                             'g', /* and its repeat: */
                             7 | 2 << 16 | 1 << 24,
                             10,
                             2,
                             'h'};
    ck_assert_uint_eq(job->bytes[0]->len - start, sizeof expected);
    ck_assert_mem_eq(job->bytes[0]->data + start, expected, sizeof expected);
}
END_TEST

/* Few different values, so that repeats share some with their originals and not others. */
static FakeCall random_call(GRand *random, const CallId *calls, unsigned count)
{
    static const char texts[][24] = {"", "a", "b", "longer than one word", "longer than one ward"};
    FakeCall call = {calls[g_rand_int(random) % count],
                     (RecordState)(g_rand_int(random) % 3),
                     g_rand_int(random),
                     (uint16_t)(g_rand_int(random) % 2),
                     .thread = g_rand_int(random) % 2,
                     .site = g_rand_int(random) % 4};
    for (const uint8_t *kind = call_table[call.call].args; *kind != ARG_END; kind++) {
        const char *text = texts[g_rand_int(random) % G_N_ELEMENTS(texts)];
        bool is_blob = arg_table[*kind].storage == STORED_AS_BLOB;
        if (arg_table[*kind].storage != STORED_AS_NOTHING)
            call.slots[arg_table[*kind].slot] = (Value){strlen(text), is_blob ? text : NULL};
    }
    return call;
}

static bool is_record_of(const Event *event, const FakeCall *call)
{
    bool is_same =
        has_heading(event->record - event->record->back,
                    (Heading){(uint16_t)call->call, call->depth, call->thread, call->site}) &&
        event->info == &call_table[call->call] && event->record->state == call->state &&
        event->result == (call_has_result(call->call) ? call->result : 0);
    for (Slot slot = 0; is_same && slot < SLOT_COUNT; slot++) {
        Value value = call->slots[slot];
        is_same = (Word)event_word(event, slot) == value.word &&
                  (!value.blob || memcmp(event->slots[slot].blob, value.blob, value.word) == 0);
    }
    return is_same;
}

/* The trace is long enough for originals to fall out of reach, and for headings to collide. */
START_TEST(any_calls_survive_the_round_trip)
{
    enum { SEED = 1, CALLS = 50000 };
    CallId calls[CALL_LIMIT];
    unsigned count = 0;
    for (CallId call = 0; call < (CallId)CALL_LIMIT; call++)
        if (call_table[call].name && (_i == 0 || call % 40 == 0))
            calls[count++] = call;
    g_autoptr(FakeJob) job = fake_job_new(1);
    size_t cursor = job->bytes[0]->len;
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (int i = 0; i < CALLS; i++)
        fake_append(job, 0, (FakeCall[]){random_call(random, calls, count)});

    g_autoptr(GPtrArray) traces = fake_traces(job);
    g_rand_set_seed(random, SEED);
    int repeats = 0;
    Event event;
    for (int i = 0; i < CALLS; i++) {
        FakeCall call = random_call(random, calls, count);
        if (trace_next(traces->pdata[0], &cursor, &event) != TRACE_EVENT ||
            !is_record_of(&event, &call))
            ck_abort_msg("call %d, %s", i, call_table[call.call].name);
        repeats += event.record->back > 0;
    }
    ck_assert_int_eq(trace_next(traces->pdata[0], &cursor, &event), TRACE_END);
    ck_assert_int_gt(repeats, _i == 0 ? 0 : CALLS / 2);
}
END_TEST

START_TEST(a_repeat_of_no_full_record_is_damage)
{
    g_autoptr(FakeJob) job = fake_job_new(1);
    for (int i = 0; i < 3; i++)
        DONE(job, 0, MPI_Barrier, WORD(COMM, WORLD));
    size_t last = job->bytes[0]->len - sizeof(Record);
    const uint16_t ways_back[] = {1, (uint16_t)(last / sizeof(Word)), UINT16_MAX};
    for (size_t i = 0; i < G_N_ELEMENTS(ways_back); i++) {
        ((Record *)(job->bytes[0]->data + last))->back = ways_back[i];
        g_autoptr(GPtrArray) traces = fake_traces(job);
        ck_assert_int_eq(trace_next(traces->pdata[0], &(size_t){last}, &(Event){0}), TRACE_DAMAGED);
    }
}
END_TEST

START_TEST(each_stored_argument_has_a_slot_and_a_bit_of_its_own)
{
    for (int call = 0; call < CALL_LIMIT; call++) {
        ck_assert_int_le(__builtin_popcount(call_table[call].stored),
                         CHAR_BIT * sizeof((Record){0}.given));
        unsigned used = 0;
        for (const uint8_t *kind = call_table[call].args; *kind != ARG_END; kind++) {
            unsigned slot =
                arg_table[*kind].storage == STORED_AS_NOTHING ? 0 : 1U << arg_table[*kind].slot;
            ck_assert_msg(!(used & slot), "%s", call_table[call].name);
            used |= slot;
        }
    }
}
END_TEST

START_TEST(other_formats_are_refused)
{
    g_autoptr(FakeJob) job = fake_job_new(1);
    fake_header(job, 0)->version = TRACE_VERSION + 1;
    g_autoptr(GBytes) newer = g_bytes_new(job->bytes[0]->data, job->bytes[0]->len);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(trace_from_bytes(newer, &error));
    ASSERT_CONTAINS(error->message, "format 2");
    g_clear_error(&error);
    ck_assert_ptr_null(trace_open(scratch_write("empty.trace", ""), &error));
    ASSERT_CONTAINS(error->message, "not an h5clinic trace");
}
END_TEST

START_TEST(traces_of_two_jobs_are_refused)
{
    g_autoptr(FakeJob) job = fake_job_new(1);
    g_autoptr(GPtrArray) traces = fake_traces(job);
    g_ptr_array_extend_and_steal(traces, fake_traces(job));
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(model_build(traces, 0, &error));
    ASSERT_CONTAINS(error->message, "more than one MPI job");
}
END_TEST

START_TEST(a_trace_cut_anywhere_is_partial_and_gives_no_finding)
{
    g_autoptr(FakeJob) job = correct_job();
    g_autoptr(Model) whole = fake_model(job);
    ck_assert_uint_eq(whole->transfers->len, 4);
    ck_assert_uint_eq(count_findings(whole), 0);
    for (unsigned length = job->bytes[1]->len; length-- > 0;) {
        g_byte_array_set_size(job->bytes[1], length);
        g_autoptr(Model) model = fake_model(job);
        ck_assert_ptr_nonnull(model->ranks[1].gap);
        ck_assert_msg(count_findings(model) == 0, "cut at byte %u", length);
    }
}
END_TEST

/* The rules split such a path at its last slash. */
START_TEST(a_files_path_is_absolute_or_unknown)
{
    g_autoptr(FakeJob) job = fake_job_new(1);
    DONE(job, 0, H5Fopen, .result = FILE_ID, TEXT(NAME, "out.h5"));
    DONE(job, 0, FACT_FILE, TEXT(NAME, "damaged"));
    g_autoptr(Model) model = fake_model(job);
    ck_assert_ptr_null(((const OpenFile *)model->files->pdata[0])->sought);
}
END_TEST

START_TEST(a_trace_that_ends_after_a_failed_open_may_have_recovered)
{
    g_autoptr(FakeJob) job = fake_job_new(1);
    fake_append(job, 0, &(FakeCall){CALL_H5Fopen, RECORD_FAILED, -1, TEXT(NAME, "out.h5")});
    DONE(job, 0, FACT_ERROR, TEXT(NAME, "no such file"), WORD(MODE, 1));
    g_autoptr(Model) whole = fake_model(job);
    ck_assert_uint_eq(count_findings(whole), 1);
    fake_header(job, 0)->stopped[0] = 'x';
    g_autoptr(Model) partial = fake_model(job);
    ck_assert_uint_eq(count_findings(partial), 0);
}
END_TEST

/* Under `make memcheck` this also shows that no damaged length leads outside the trace. */
START_TEST(damaged_records_are_survived)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    unsigned noticed = 0;
    for (int trial = 0; trial < 2000; trial++) {
        g_autoptr(FakeJob) job = correct_job();
        GByteArray *bytes = job->bytes[trial % 2];
        for (int flips = 0; flips < 3; flips++)
            bytes->data[g_rand_int_range(random, sizeof(TraceHeader), (int)bytes->len)] ^=
                (uint8_t)(1 << g_rand_int_range(random, 0, 8));
        g_autoptr(Model) model = fake_model(job);
        noticed += count_findings(model) > 0 || model->ranks[trial % 2].gap;
    }
    ck_assert_uint_gt(noticed, 0);
}
END_TEST

SUITE("trace")
{
    tcase_add_test(tests, values_survive_the_round_trip);
    tcase_add_test(tests, the_layout_of_format_1_is_fixed);
    tcase_add_loop_test(tests, any_calls_survive_the_round_trip, 0, 2);
    tcase_add_test(tests, a_repeat_of_no_full_record_is_damage);
    tcase_add_test(tests, each_stored_argument_has_a_slot_and_a_bit_of_its_own);
    tcase_add_test(tests, other_formats_are_refused);
    tcase_add_test(tests, traces_of_two_jobs_are_refused);
    tcase_add_test(tests, a_trace_cut_anywhere_is_partial_and_gives_no_finding);
    tcase_add_test(tests, a_files_path_is_absolute_or_unknown);
    tcase_add_test(tests, a_trace_that_ends_after_a_failed_open_may_have_recovered);
    tcase_add_test(tests, damaged_records_are_survived);
}
