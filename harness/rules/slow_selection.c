#include "rules/rule.h"

enum { LARGE_SELECTION = 500, BLOCKS_AT_ONE_LINE = 2000 };

/* The large selections that were built on one line. */
typedef struct {
    GArray *calls; /* the last OR of each */
    const Transfer *first;
    unsigned blocks, largest;
    double slowest;
} Tally;

/* Counts the links that no earlier transfer had, so a growing selection is walked only once. */
static void tally_selection(Diagnosis *diagnosis, GHashTable *tallies, GHashTable *seen,
                            const Transfer *transfer, const Selection *selection)
{
    unsigned blocks = 0;
    double seconds = 0;
    for (const Selection *link = selection;
         link && link->record && !g_hash_table_contains(seen, link); link = link->previous) {
        blocks += link->op == OP_OR || link->op == OP_SET;
        seconds += link->record->seconds;
    }
    g_hash_table_add(seen, (void *)selection);
    if (blocks < LARGE_SELECTION)
        return;

    Call call = selecting_call(transfer, selection);
    void *place = (void *)locate(diagnosis, &call);
    Tally *tally = g_hash_table_lookup(tallies, place);
    if (!tally) {
        tally = MODEL_NEW(diagnosis->model, Tally);
        *tally = (Tally){.calls = model_array(diagnosis->model, sizeof(Call)), .first = transfer};
        g_hash_table_insert(tallies, place, tally);
    }
    g_array_append_val(tally->calls, call);
    tally->blocks += blocks;
    tally->largest = MAX(tally->largest, blocks);
    tally->slowest = MAX(tally->slowest, seconds);
}

static void report(void *place, void *value, void *diagnosis)
{
    (void)place;
    const Tally *tally = value;
    for (unsigned i = 0; tally->blocks >= BLOCKS_AT_ONE_LINE && i < tally->calls->len; i++) {
        Finding *finding =
            raise_at(diagnosis, SEVERITY_ADVICE, &g_array_index(tally->calls, Call, i))->finding;
        if (finding->message)
            continue;
        const Dataset *dataset = tally->first->dataset;
        finding_about(finding, dataset->file, dataset->path);
        finding_say(finding,
                    "selections for %s are built from %u OR-ed blocks, up to %u in one; the "
                    "slowest took %.3g s",
                    path_or(dataset->path, "a dataset"), tally->blocks, tally->largest,
                    tally->slowest);
        finding_fix(finding, "use H5Sselect_elements or one strided hyperslab, or exchange the "
                             "data so that each rank has one contiguous slab");
    }
}

static void check(Diagnosis *diagnosis)
{
    g_autoptr(GHashTable) tallies = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const GPtrArray *transfers = diagnosis->model->transfers;
    for (unsigned i = 0; i < transfers->len; i++) {
        const Transfer *transfer = transfers->pdata[i];
        const Selection *selections[] = {transfer->file.selection, transfer->memory->selection};
        for (size_t side = 0; side < G_N_ELEMENTS(selections); side++)
            if (selections[side]->kind == SELECT_SLAB && selections[side]->previous)
                tally_selection(diagnosis, tallies, seen, transfer, selections[side]);
    }
    g_hash_table_foreach(tallies, report, diagnosis);
}

const Rule slow_selection = {
    .name = "slow-selection",
    .role = ROLE_ALONE,
    .check = check,
    .summary = "A selection is built from thousands of OR-ed blocks",
    .problem = "Each H5S_SELECT_OR is merged with all the blocks before it, so the time can grow "
               "with the square of their number, and soon dwarfs the transfer. This advice is "
               "given when selections of at least 500 blocks each add up to 2,000 blocks on one "
               "line, over all ranks.",
    .fix = "List the elements with H5Sselect_elements, describe a regular pattern with one strided "
           "hyperslab, or exchange the data first so that each rank has a contiguous slab.",
    .exceptions = "The finding shows the time spent. If that is small beside your job, and the "
                  "sizes will not grow, nothing needs to change.",
};
