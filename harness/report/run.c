#include "report/run.h"

Run *run_new(int ranks)
{
    Run *run = g_new(Run, 1);
    *run = (Run){.ranks = ranks,
                 .findings = findings_new(),
                 .not_checked = g_ptr_array_new_with_free_func(g_free),
                 .notes = g_ptr_array_new_with_free_func(g_free)};
    return run;
}

void run_free(Run *run)
{
    g_ptr_array_unref(run->findings);
    g_ptr_array_unref(run->not_checked);
    g_ptr_array_unref(run->notes);
    g_free(run->blind_spot);
    g_free(run->memory_errors);
    g_free(run->reason);
    g_free(run);
}

GPtrArray *runs_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
}

void run_conclude(Run *run, Verdict verdict, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(run->reason);
    run->reason = g_strdup_vprintf(format, arguments);
    run->verdict = verdict;
    va_end(arguments);
}

void run_note(Run *run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(run->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

unsigned runs_count(const GPtrArray *runs, Verdict verdict)
{
    unsigned count = 0;
    for (unsigned i = 0; i < runs->len; i++)
        count += ((const Run *)runs->pdata[i])->verdict == verdict;
    return count;
}

const char *symptom_name(Symptom symptom)
{
    static const char *const names[] = {"ok", "hang", "crash", "error", "wrong-data"};
    return names[symptom];
}

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {"pass", "fail", "skip"};
    return names[verdict];
}
