#include "catalogue/judge.h"

/* Silence from a run that we could not see is never a pass. */
static bool was_observed(Run *run)
{
    if (run->blind_spot)
        run_conclude(run, VERDICT_FAIL, "%s", run->blind_spot);
    return !run->blind_spot;
}

static bool memory_is_clean(Run *run)
{
    if (run->memory_errors)
        run_conclude(run, VERDICT_FAIL, "Valgrind reported errors in %s", run->memory_errors);
    return !run->memory_errors;
}

static gboolean fulfils(const void *found, const void *marked)
{
    const Finding *finding = found;
    const Mark *mark = marked;
    const Location *place = &finding->location;
    g_autofree char *file = place->file ? g_path_get_basename(place->file) : NULL;
    return g_str_equal(finding->rule, mark->rule) && g_strcmp0(file, "broken.c") == 0 &&
           place->line == mark->line;
}

static const Mark *unfulfilled_mark(const Run *run, const Case *c)
{
    for (unsigned i = 0; i < c->marks->len; i++) {
        const Mark *mark = &g_array_index(c->marks, Mark, i);
        if (!g_ptr_array_find_with_equal_func(run->findings, mark, fulfils, NULL))
            return mark;
    }
    return NULL;
}

static bool has_only_marked_findings(Run *run, const GArray *marks)
{
    for (unsigned i = 0; i < run->findings->len; i++) {
        const Finding *finding = run->findings->pdata[i];
        bool is_marked = false;
        for (unsigned j = 0; marks && j < marks->len; j++)
            is_marked |= fulfils(finding, &g_array_index(marks, Mark, j));
        if (!is_marked) {
            run_conclude(run, VERDICT_FAIL, "%s was found at %s:%d, where it is not expected",
                         finding->rule, path_or(finding->location.file, "?"),
                         finding->location.line);
            return false;
        }
    }
    return true;
}

void judge_broken(Run *run, const Case *c)
{
    if (!was_observed(run) || !has_only_marked_findings(run, c->marks))
        return;
    const Mark *missing = unfulfilled_mark(run, c);
    if (missing)
        run_conclude(run, VERDICT_FAIL, "%s is expected at broken.c:%d, but was not found",
                     missing->rule, missing->line);
    else if (run->symptom == SYMPTOM_OK)
        run_conclude(run, VERDICT_FAIL, "the broken variant did no harm");
    else if (!(c->symptoms & 1U << run->symptom))
        run_conclude(run, VERDICT_FAIL, "its symptom is %s, which case.ini does not list",
                     symptom_name(run->symptom));
}

void judge_fixed(Run *run)
{
    if (!was_observed(run) || !has_only_marked_findings(run, NULL) || !memory_is_clean(run))
        return;
    if (run->symptom != SYMPTOM_OK)
        run_conclude(run, VERDICT_FAIL, "its symptom is %s", symptom_name(run->symptom));
}

void judge_program(Run *run)
{
    static const char *const outcomes[] = {[SYMPTOM_OK] = "the program succeeded, but is faulty",
                                           [SYMPTOM_HANG] = "the program did not finish",
                                           [SYMPTOM_CRASH] = "the program crashed or was killed",
                                           [SYMPTOM_ERROR] = "the program failed"};
    bool has_errors = findings_count(run->findings, SEVERITY_ERROR) > 0;
    if (!has_errors && (!was_observed(run) || !memory_is_clean(run)))
        return;
    if (has_errors || run->symptom != SYMPTOM_OK)
        run_conclude(run, VERDICT_FAIL, "%s", outcomes[run->symptom]);
    if (run->blind_spot)
        run_note(run, "%s", run->blind_spot);
    if (run->memory_errors)
        run_note(run, "Valgrind reported errors in %s", run->memory_errors);
}
