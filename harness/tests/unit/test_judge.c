#include "catalogue/judge.h"
#include "tests/suites.h"

typedef enum { BROKEN, FIXED, PROGRAM } Subject;

/* The case lists the symptom `hang`, and marks collective-skipped at broken.c:7. */
static const struct {
    Subject subject;
    Symptom symptom;
    const char *rule, *file;
    int line;
    Severity severity;
    const char *blind_spot, *memory_errors;
    const char *reason; /* part of it; NULL for a pass */
} rows[] = {
    {BROKEN, SYMPTOM_HANG, "collective-skipped", "cases/x/broken.c", .line = 7},
    {BROKEN, SYMPTOM_HANG, "collective-skipped", "cases/x/broken.c", 8,
     .reason = "broken.c:8, where it is not expected"},
    {BROKEN, SYMPTOM_HANG, "collective-skipped", "cases/x/main.c", 7, .reason = "not expected"},
    {BROKEN, SYMPTOM_HANG, "collective-skipped", NULL, 7, .reason = "not expected"},
    {BROKEN, SYMPTOM_HANG, "deadlock", "broken.c", 7, .reason = "deadlock was found"},
    {BROKEN, SYMPTOM_HANG, .reason = "broken.c:7, but was not found"},
    {BROKEN, SYMPTOM_OK, "collective-skipped", "broken.c", 7, .reason = "did no harm"},
    {BROKEN, SYMPTOM_CRASH, "collective-skipped", "broken.c", 7,
     .reason = "crash, which case.ini does not list"},
    {BROKEN, SYMPTOM_HANG, "collective-skipped", "broken.c", 7, .blind_spot = "partial",
     .reason = "partial"},
    {FIXED, .symptom = SYMPTOM_OK},
    {FIXED, SYMPTOM_WRONG_DATA, .reason = "wrong-data"},
    {FIXED, SYMPTOM_OK, "slow-selection", "fixed.c", 3, SEVERITY_ADVICE,
     .reason = "slow-selection"},
    {FIXED, SYMPTOM_OK, .blind_spot = "nothing was seen", .reason = "nothing was seen"},
    {FIXED, SYMPTOM_OK, .memory_errors = "a.log", .reason = "Valgrind"},
    {PROGRAM, .symptom = SYMPTOM_OK},
    {PROGRAM, SYMPTOM_OK, "selection-reordered", "a.c", 1, .severity = SEVERITY_WARNING},
    {PROGRAM, SYMPTOM_OK, "hdf5-error", "a.c", 1, .reason = "succeeded, but is faulty"},
    {PROGRAM, SYMPTOM_ERROR, .reason = "the program failed"},
    {PROGRAM, SYMPTOM_OK, .blind_spot = "partial", .reason = "partial"},
    {PROGRAM, SYMPTOM_OK, .memory_errors = "a.log", .reason = "Valgrind"},
};

START_TEST(verdicts)
{
    g_autoptr(GArray) marks = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Mark)),
                                                  &(Mark){"collective-skipped", 7}, 1);
    g_autoptr(Run) run = run_new(4);
    run->symptom = rows[_i].symptom;
    run->blind_spot = g_strdup(rows[_i].blind_spot);
    run->memory_errors = g_strdup(rows[_i].memory_errors);
    if (rows[_i].rule)
        g_ptr_array_add(run->findings,
                        finding_new(rows[_i].rule, rows[_i].severity,
                                    (Location){.file = rows[_i].file, .line = rows[_i].line}));

    if (rows[_i].subject == BROKEN)
        judge_broken(run, &(Case){.symptoms = 1 << SYMPTOM_HANG, .marks = marks});
    else
        (rows[_i].subject == FIXED ? judge_fixed : judge_program)(run);
    ck_assert_int_eq(run->verdict, rows[_i].reason ? VERDICT_FAIL : VERDICT_PASS);
    if (rows[_i].reason)
        ASSERT_CONTAINS(run->reason, rows[_i].reason);
}
END_TEST

SUITE("judge")
{
    ADD_TABLE(tests, verdicts, rows);
}
