#include "rules/rules.h"

#include "model/deadlock.h"
#include "model/key.h"
#include "rules/fold.h"

extern const Rule collective_skipped, collective_mismatch, deadlock, selection_outside_extent,
    stale_dataspace, selection_size_mismatch, selection_reordered, overlapping_writes,
    file_still_open, interrupted_update, hdf5_error, crash, slow_selection;

const Rule *const all_rules[] = {&collective_skipped,
                                 &collective_mismatch,
                                 &deadlock,
                                 &selection_outside_extent,
                                 &stale_dataspace,
                                 &selection_size_mismatch,
                                 &selection_reordered,
                                 &overlapping_writes,
                                 &file_still_open,
                                 &interrupted_update,
                                 &hdf5_error,
                                 &crash,
                                 &slow_selection,
                                 NULL};

const Rule *rule_named(const char *name)
{
    const Rule *const *rule = all_rules;
    while (*rule && !g_str_equal((*rule)->name, name))
        rule++;
    return *rule;
}

void diagnose(Model *model, GPtrArray *findings, GPtrArray *unchecked)
{
    g_autoptr(Sources) sources = sources_new();
    g_autoptr(GPtrArray) raised = g_ptr_array_new();
    g_autoptr(GHashTable) by_place = key_table_new(NULL);
    Diagnosis diagnosis = {.model = model,
                           .sources = sources,
                           .is_deadlocked = job_is_deadlocked(model),
                           .raised = raised,
                           .by_place = by_place,
                           .not_checked = unchecked};
    for (const Rule *const *rule = all_rules; *rule; rule++) {
        diagnosis.rule = *rule;
        (*rule)->check(&diagnosis);
    }
    if (model->unchecked)
        not_checked(&diagnosis, "the transfers made with %s", model->unchecked);
    if (model->other_processes > 0)
        not_checked(&diagnosis,
                    "processes that used HDF5 or MPI but were not ranks of the job (%u)",
                    model->other_processes);
    fold_findings(raised, findings);
}
