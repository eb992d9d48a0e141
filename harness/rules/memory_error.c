#include <string.h>

#include "model/key.h"
#include "rules/memory.h"

extern const Rule buffer_overrun;

enum { LARGEST_NUMBER = 8 }; /* bytes; a larger element is a struct or string, and may be padded */

static bool is_leak(const MemoryReport *report)
{
    return g_str_has_prefix(report->kind, "Leak_");
}

static bool is_passed_on_uninitialised(const MemoryReport *report)
{
    return g_str_equal(report->kind, "SyscallParam") &&
           strstr(memory_event(report, 0)->text, "uninitialised");
}

static bool touches(const Transfer *transfer, Word address)
{
    Reach reach;
    return transfer_reach(transfer, false, &reach) && address >= transfer->buffer &&
           address - transfer->buffer < reach.end;
}

/* Memcheck gives a call and its line. Of those, the one whose buffer has the address; or the first.
 */
static const Transfer *transfer_of(Diagnosis *diagnosis, const MemoryReport *report)
{
    const Transfer *first = NULL;
    const GPtrArray *transfers = diagnosis->model->transfers;
    Word site = 0;
    bool is_at_site = false;
    for (unsigned i = 0; i < transfers->len; i++) {
        const Transfer *transfer = transfers->pdata[i];
        if (transfer->call->rank != report->rank)
            continue;
        if (call_site(transfer->call) != site)
            is_at_site = report_is_at(diagnosis, report, transfer->call);
        site = call_site(transfer->call);
        if (is_at_site && touches(transfer, report->address))
            return transfer;
        first = is_at_site && !first ? transfer : first;
    }
    return first;
}

static bool is_known_overrun(Diagnosis *diagnosis, const MemoryReport *report)
{
    for (unsigned i = 0; i < diagnosis->raised->len; i++) {
        const Raised *raised = diagnosis->raised->pdata[i];
        if (raised->rule == &buffer_overrun && raised->spans[report->rank].to != 0 &&
            report_is_at(diagnosis, report, raised->transfer->call))
            return true;
    }
    return false;
}

static Severity severity_of(const MemoryReport *report, const Transfer *transfer)
{
    if (is_passed_on_uninitialised(report))
        return transfer && transfer->element_size <= LARGEST_NUMBER ? SEVERITY_WARNING
                                                                    : SEVERITY_ADVICE;
    return is_leak(report) || g_str_has_prefix(report->kind, "Uninit") ? SEVERITY_WARNING
                                                                       : SEVERITY_ERROR;
}

static const char *deed_of(const MemoryReport *report)
{
    static const struct {
        const char *kind, *deed;
    } deeds[] = {{"InvalidRead", "reads memory that is not the program's to read"},
                 {"InvalidWrite", "writes to memory that is not the program's to write"},
                 {"SyscallParam", "hands the system memory that is not the program's"},
                 {"InvalidFree", "frees what is not a live block"},
                 {"MismatchedFree", "releases a block in a way that does not match its allocation"},
                 {"Uninit", "uses a value that was never set"},
                 {"Leak_", "allocates memory that is never freed"}};
    if (is_passed_on_uninitialised(report))
        return "passes on bytes that were never set";
    for (size_t i = 0; i < G_N_ELEMENTS(deeds); i++)
        if (g_str_has_prefix(report->kind, deeds[i].kind))
            return deeds[i].deed;
    return "misuses memory";
}

static const char *fix_of(const MemoryReport *report)
{
    if (is_leak(report))
        return "free the block when it is no longer needed";
    if (is_passed_on_uninitialised(report) || g_str_has_prefix(report->kind, "Uninit"))
        return "set every byte before it is used, padding included, as calloc does";
    return "keep each access inside its block, and use no pointer after free or realloc";
}

static void describe(Diagnosis *diagnosis, Raised *raised, const MemoryReport *report,
                     const Transfer *transfer)
{
    Finding *finding = raised->finding;
    const Rank *rank = &diagnosis->model->ranks[report->rank];
    const char *call = memcheck_culprit(rank, memory_event(report, 0)->frames).call;
    const char *path = transfer ? transfer->dataset->path : NULL;
    finding_say(finding, "%s%s%s%srank %d %s", path_or(call, ""), path ? " of " : "",
                path_or(path, ""), call ? " on " : "", report->rank, deed_of(report));
    note_events(diagnosis, finding, report, 0);
    if (transfer) {
        raised->transfer = transfer;
        raised->effect = call_effect(transfer->call);
        finding_about(finding, transfer->dataset->file, path);
        note_memory_space(diagnosis, finding, transfer);
    }
    finding_fix(finding, "%s", fix_of(report));
}

/* Memcheck does not say when. Outside a transfer, an error is put just before its rank's end, where
 * it explains a crash and nothing else. One bad access makes several reports, so a line has one
 * finding of each severity. */
static void check_report(Diagnosis *diagnosis, GHashTable *by_line, const MemoryReport *report)
{
    if (is_known_overrun(diagnosis, report))
        return;
    const Transfer *transfer = is_leak(report) ? NULL : transfer_of(diagnosis, report);
    const Location *place = locate_event(diagnosis, report, 0);
    Severity severity = severity_of(report, transfer);
    Key key = {{(Word)(place->file ? place->file : place->function), (Word)place->line, severity}};
    Raised *raised = key_table_get(by_line, key);
    if (!raised) {
        raised = raise_new(diagnosis, severity, place);
        key_table_set(by_line, key, raised);
        describe(diagnosis, raised, report, transfer);
    }
    involve(raised, report->rank, transfer ? span_at(diagnosis, transfer->call) : span_at_end());
}

static void check(Diagnosis *diagnosis)
{
    const Model *model = diagnosis->model;
    g_autoptr(GHashTable) by_line = key_table_new(NULL);
    g_autoptr(Ranks) unchecked = ranks_new();
    for (int rank = 0; rank < model->size; rank++) {
        const GPtrArray *reports = model->ranks[rank].memory_reports;
        if (!reports)
            ranks_add(unchecked, rank);
        for (unsigned i = 0; reports && i < reports->len; i++)
            check_report(diagnosis, by_line, reports->pdata[i]);
    }
    g_autofree char *ranks = ranks_text(unchecked);
    if (unchecked->len > 0 && (int)unchecked->len < model->size)
        not_checked(diagnosis, "the memory of %s, for which Memcheck wrote no report", ranks);
}

const Rule memory_error = {
    .name = "memory-error",
    .role = ROLE_CORRUPTION,
    .check = check,
    .summary = "Valgrind's Memcheck reports an error, and no other rule says why",
    .problem = "With --valgrind, every report about your own code or your own memory becomes a "
               "finding on your line. One made inside H5Dread or H5Dwrite names the dataset and "
               "the memory selection. A bad access or free is an error. A leak, or a value that "
               "was never set, is a warning.",
    .fix = "Follow Memcheck's notes, which say where the memory was allocated and freed.",
    .exceptions = "Reports about the memory of HDF5, MPI and their libraries are left out. Writing "
                  "bytes that were never set is only advice where they may be padding. Memcheck "
                  "sees no overrun of a static or local array; buffer-overrun does.",
};
