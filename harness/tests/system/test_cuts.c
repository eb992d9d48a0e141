/* Records correct programs, takes parts of their traces away, and diagnoses what is left. The
 * result must be marked as partial, and what is missing must not become a finding.
 *
 * A seeded few of the correct scenarios are tried, or all of them if H5CLINIC_CUT_ALL is set.
 */
#include "launch/examine.h"
#include "tests/system/shell.h"

enum { SEED = 1, FEW_SCENARIOS = 6, TRIALS = 300 };

typedef enum { WHOLE, FILE_CUT, RECORDING_STOPPED, MISSING, LOSS_COUNT } Loss;

static GPtrArray *scenarios; /* of interned names */

/* Recording stops between two records, but a copy may end anywhere. */
static size_t random_length(const Trace *trace, Loss loss, GRand *random)
{
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(size_t));
    Event event;
    for (size_t start = sizeof(TraceHeader), cursor = start;
         trace_next(trace, &cursor, &event) == TRACE_EVENT; start = cursor)
        g_array_append_val(starts, start);
    size_t start = g_array_index(starts, size_t, g_rand_int(random) % starts->len);
    size_t end = start;
    trace_next(trace, &end, &event);
    return start + (loss == FILE_CUT ? g_rand_int(random) % (end - start) : 0);
}

static Trace *after_loss(const Trace *whole, Loss loss, size_t length)
{
    g_autoptr(GBytes) bytes = g_bytes_new_from_bytes(whole->bytes, 0, length);
    Trace *trace = trace_from_bytes(bytes, NULL);
    if (loss == RECORDING_STOPPED) {
        trace->header.used = length;
        g_strlcpy(trace->header.stopped, "the disk is full", sizeof trace->header.stopped);
    }
    return trace;
}

/* One trace suffers for certain. In half of the trials, so may each of the others. */
static GPtrArray *damage(const GPtrArray *whole, GRand *random, GString *story)
{
    GPtrArray *traces = g_ptr_array_new_with_free_func((GDestroyNotify)trace_free);
    unsigned victim = g_rand_int(random) % whole->len;
    bool spares_others = g_rand_boolean(random);
    for (unsigned i = 0; i < whole->len; i++) {
        const Trace *trace = whole->pdata[i];
        Loss loss = WHOLE;
        if (i == victim || !spares_others)
            loss = (Loss)g_rand_int_range(random, i == victim ? FILE_CUT : WHOLE, LOSS_COUNT);
        size_t length = loss == WHOLE ? trace->header.used : random_length(trace, loss, random);
        g_string_append_printf(story, " rank %d: loss %d at byte %zu;", trace->header.rank, loss,
                               length);
        if (loss != MISSING)
            g_ptr_array_add(traces, after_loss(trace, loss, length));
    }
    return traces;
}

static Run *diagnosed(GPtrArray *traces)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    Survey survey = {.traces = traces, .notes = notes};
    Run *run = run_new(0);
    run->symptom = examine(run, &(Examination){.trace_folder = scratch("none"), .survey = &survey});
    return run;
}

/* A correct program may still meet a known fault of this HDF5. */
static const Finding *first_blame(const Run *run)
{
    for (unsigned i = 0; i < run->findings->len; i++)
        if (!g_str_equal(((const Finding *)run->findings->pdata[i])->rule, "library-fault"))
            return run->findings->pdata[i];
    return NULL;
}

START_TEST(what_is_missing_is_neither_a_finding_nor_a_clean_bill)
{
    const char *name = scenarios->pdata[_i];
    shell("\"$H5CLINIC\" run -n 3 --timeout 60 -- \"$SCENARIOS\" %s", name);
    g_autoptr(GPtrArray) whole = trace_open_folder(scratch("h5clinic-report/trace"), NULL);
    for (unsigned i = whole->len; i-- > 0;)
        if (((const Trace *)whole->pdata[i])->header.rank < 0)
            g_ptr_array_remove_index(whole, i);
    g_autoptr(Run) intact = diagnosed(whole);
    ck_assert_msg(!intact->blind_spot && !first_blame(intact), "%s is not clean", name);

    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (int trial = 0; trial < TRIALS; trial++) {
        g_autoptr(GString) story = g_string_new(name);
        g_autoptr(GPtrArray) traces = damage(whole, random, story);
        g_autoptr(Run) run = diagnosed(traces);
        if (!run->blind_spot)
            ck_abort_msg("%s passes for whole", story->str);
        const Finding *first = first_blame(run);
        if (first)
            ck_abort_msg("%s gives %s [%s]", story->str, first->message, first->rule);
    }
}
END_TEST

/* Through the command, which must say so and give the status of a job that it could not do. */
START_TEST(analyze_marks_or_refuses_what_is_not_whole)
{
    static const struct {
        const char *damage, *words;
        int status;
    } losses[] = {
        {"truncate -s 2001 $1", "is partial: the trace is cut short", 99},
        {"rm $1", "is partial: it left no trace", 99},
        {"truncate -s 100 $1", "not an h5clinic trace, or cut short", 2},
        {"printf '\\2' | dd of=$1 bs=1 seek=8 conv=notrunc", "has format 2", 2},
    };
    shell("\"$H5CLINIC\" run -n 3 -- \"$SCENARIOS\" %s", (const char *)scenarios->pdata[0]);
    for (size_t i = 0; i < G_N_ELEMENTS(losses); i++) {
        Outcome outcome = shell("rm -rf t; cp -r h5clinic-report/trace t; set -- t/*.trace; %s; "
                                "\"$H5CLINIC\" analyze --out out t 2>&1",
                                losses[i].damage);
        ASSERT_STATUS(outcome, losses[i].status);
        ASSERT_CONTAINS(outcome.out, losses[i].words);
    }
}
END_TEST

/* A line of the list has a name, an outcome and the words that the report must hold. */
static GPtrArray *correct_scenarios(void)
{
    g_autofree char *text = NULL;
    char *command[] = {(char *)scenarios_program(), "--list", NULL};
    g_spawn_sync(NULL, command, NULL, 0, NULL, NULL, &text, NULL, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    GPtrArray *names = g_ptr_array_new();
    for (char **line = lines; *line; line++)
        if (g_str_has_suffix(*line, "\t\t"))
            g_ptr_array_add(names, (char *)g_intern_string(g_strchomp(*line)));
    return names;
}

SUITE("cuts")
{
    scenarios = correct_scenarios();
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    while (scenarios->len > FEW_SCENARIOS && !g_getenv("H5CLINIC_CUT_ALL"))
        g_ptr_array_remove_index(scenarios, g_rand_int(random) % scenarios->len);
    tcase_add_loop_test(tests, what_is_missing_is_neither_a_finding_nor_a_clean_bill, 0,
                        (int)scenarios->len);
    tcase_add_test(tests, analyze_marks_or_refuses_what_is_not_whole);
}
