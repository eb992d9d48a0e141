#include "rules/tally.h"

Tallies tallies_new(Diagnosis *diagnosis)
{
    Model *model = diagnosis->model;
    return (Tallies){.diagnosis = diagnosis,
                     .list = model_pointers(model),
                     .by_line = model_keep_table(model, key_table_new(NULL))};
}

static Tally *tally_of(Tallies *tallies, const Call *call, const void *example)
{
    Model *model = tallies->diagnosis->model;
    Key key = line_key(tallies->diagnosis, call);
    key.parts[2] = (Word)g_hash_table_lookup(model->kept_apart, call->record);
    Tally *tally = key_table_get(tallies->by_line, key);
    if (!tally) {
        tally = MODEL_NEW(model, Tally);
        *tally =
            (Tally){.first = call, .example = example, .ranks = model_array(model, sizeof(int))};
        key_table_set(tallies->by_line, key, tally);
        g_ptr_array_add(tallies->list, tally);
    }
    ranks_add(tally->ranks, call->rank);
    return tally;
}

Tally *tally_call(Tallies *tallies, const Call *call, const void *example)
{
    const Call *latest = tallies->latest_call;
    if (latest == call)
        return tallies->latest; /* another dataset of a multi-dataset call */
    if (!latest || latest->rank != call->rank || call_site(latest) != call_site(call) ||
        g_hash_table_size(tallies->diagnosis->model->kept_apart) > 0)
        tallies->latest = tally_of(tallies, call, example);
    tallies->latest_call = call;
    tallies->latest->calls++;
    tallies->latest->seconds += call->record->seconds;
    return tallies->latest;
}

Raised *raise_tally(Diagnosis *diagnosis, const Tally *tally)
{
    Raised *raised = raise_at(diagnosis, SEVERITY_ADVICE, tally->first);
    for (unsigned i = 0; i < tally->ranks->len; i++)
        involve(raised, g_array_index(tally->ranks, int, i), span_at_end());
    if (raised->finding->message)
        return NULL;
    finding_note(raised->finding, NULL, "a rank spent %.2g s in these calls, on average",
                 tally->seconds / tally->ranks->len);
    return raised;
}

Finding *raise_transfer_tally(Diagnosis *diagnosis, const Tally *tally)
{
    Raised *raised = raise_tally(diagnosis, tally);
    if (!raised)
        return NULL;
    raised->transfer = tally->example;
    const Dataset *dataset = raised->transfer->dataset;
    finding_about(raised->finding, dataset->file, dataset->path);
    return raised->finding;
}
