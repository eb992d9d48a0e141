#include "rules/dataset_use.h"
#include "rules/divergence.h"

static Parties *parties_by(const Divergence *divergence, const char *label)
{
    Parties *parties = parties_new();
    const Group *group = divergence->sequence->group;
    for (int member = 0; member < group->size; member++) {
        const CollectiveCall *entry = divergence_entry(divergence, member);
        const char *value = entry ? collective_value(entry, label) : NULL;
        if (value)
            parties_add(parties, value, group->world_ranks[member], entry);
    }
    return parties;
}

static const char *fix_for(const CollectiveCall *call, const char *label)
{
    Effect effect = call_effect(call->call);
    if (g_str_equal(label, "chunk shape"))
        return "pass one chunk shape to H5Pset_chunk on all ranks: it belongs to the dataset, and "
               "only the selections may differ";
    if (!g_str_equal(label, "name"))
        return "pass the same value on every rank; if it depends on local data, agree on it first "
               "with MPI_Allreduce or MPI_Bcast";
    if (effect == EFFECT_OPEN_FILE)
        return "pass the same name on every rank; for one file per rank, use MPI_COMM_SELF or a "
               "serial driver";
    if (is_transfer(call))
        return "use independent transfers for a dataset of one rank's own, or let every rank join "
               "each transfer";
    return "loop over all the names on every rank, in the same order; each rank can then write to "
           "its own";
}

static void describe(Diagnosis *diagnosis, const Divergence *divergence, Finding *finding)
{
    const CollectiveCall *call = divergence->call;
    const char *label = collective_difference(call, divergence->other);
    g_autoptr(Parties) parties = parties_by(divergence, label);
    g_autofree char *values = parties_text(parties);
    g_autofree char *text =
        g_str_equal(label, "name") ? g_strdup(call_name(call->call)) : collective_text(call);
    if (divergence->kind == DIVERGENCE_ORDER) {
        finding_say(finding,
                    "the ranks make their collective calls in different orders; first comes %s",
                    values);
        finding_fix(finding, "make the calls in the same order on every rank");
    } else {
        finding_say(finding, "%s is collective, but its %s differs between ranks: %s", text, label,
                    values);
        finding_fix(finding, "%s", fix_for(call, label));
    }
    const Location *other_place = locate(diagnosis, divergence->other->call);
    if (other_place != locate(diagnosis, call->call))
        finding_note(finding, other_place, "rank %d makes its call here",
                     divergence->other->call->rank);
}

static void describe_modes(Diagnosis *diagnosis, const Divergence *divergence, Finding *finding)
{
    g_autoptr(Ranks) collective = ranks_new();
    g_autoptr(Ranks) independent = ranks_new();
    const Group *group = divergence->sequence->group;
    for (int member = 0; member < group->size; member++)
        if (divergence_is_caller(diagnosis, divergence, member))
            ranks_add(collective, group->world_ranks[member]);
    for (unsigned i = 0; i < divergence->independent->len; i++)
        ranks_add(independent, ((const Transfer *)divergence->independent->pdata[i])->call->rank);
    g_autofree char *text = collective_text(divergence->call);
    g_autofree char *some = ranks_text(collective);
    g_autofree char *others = ranks_text(independent);
    finding_say(
        finding,
        "the transfer mode of %s differs between ranks: collective on %s; independent on %s", text,
        some, others);
    const Call *twin = ((const Transfer *)divergence->independent->pdata[0])->call;
    if (locate(diagnosis, twin) != locate(diagnosis, divergence->call->call))
        finding_note(finding, locate(diagnosis, twin), "rank %d makes its call here", twin->rank);
    finding_fix(finding, "give H5Pset_dxpl_mpio the same mode on every rank");
}

/* Equal for ranks that write the same regions, in any order. */
static Word digest_of_regions(const DatasetUse *use, int rank, unsigned *next)
{
    Word sum = 0;
    for (; *next < use->writes->len; ++*next) {
        const Transfer *write = use->writes->pdata[*next];
        if (write->call->rank != rank)
            break;
        sum += region_digest(write);
    }
    return sum;
}

/* A compact dataset lies in the file's structure, of which each rank writes only its own copy. */
static void check_compact(Diagnosis *diagnosis, const DatasetUse *use)
{
    const Transfer *first = use->writes->pdata[0];
    unsigned next = 0;
    Word expected = digest_of_regions(use, first->call->rank, &next);
    int alike = 1;
    while (next < use->writes->len)
        alike += digest_of_regions(use, ((const Transfer *)use->writes->pdata[next])->call->rank,
                                   &next) == expected;
    Finding *finding = alike < use->dataset->file->sequence->group->size
                           ? raise_at_transfer(diagnosis, SEVERITY_ERROR, first)
                           : NULL;
    if (!finding)
        return;
    finding_say(
        finding,
        "%s is compact, so all ranks must write it alike, but not all write what rank %d does",
        use->dataset->path, first->call->rank);
    finding_fix(finding, "write all of it on every rank, or store it contiguously");
}

static void check(Diagnosis *diagnosis)
{
    raise_divergences(diagnosis, DIVERGENCE_ARGUMENT | DIVERGENCE_ORDER, describe);
    raise_divergences(diagnosis, DIVERGENCE_MODE, describe_modes);
    const GPtrArray *uses = dataset_uses(diagnosis);
    for (unsigned i = 0; i < uses->len; i++) {
        const DatasetUse *use = uses->pdata[i];
        const Dataset *dataset = use->dataset;
        if (dataset->storage && dataset->storage->layout == LAYOUT_COMPACT && dataset->path &&
            use->writes->len > 0 && file_is_shared(dataset->file) && !use->has_failure &&
            !diagnosis->model->is_partial && dataset->file->released &&
            calls_in_step(diagnosis, dataset->file->sequence) == UINT_MAX)
            check_compact(diagnosis, use);
    }
}

const Rule collective_mismatch = {
    .name = "collective-mismatch",
    .role = ROLE_DIVERGENCE,
    .check = check,
    .summary =
        "Ranks make a collective HDF5 call with different arguments, or in a different order",
    .problem = "Every rank works out the file's layout for itself from the collective calls, and "
               "HDF5 trusts that they agree. If names, datatypes, shapes, chunk shapes, filters, "
               "creation properties, file access settings, transfer modes or the order of calls "
               "differ, ranks give the same bytes of the file to different things. Objects go "
               "missing, data lands in another dataset, or all ranks hang in H5Fclose.",
    .fix = "Pass the same arguments in the same order on every rank. To give each rank a dataset "
           "of its own, create all of them on every rank. Agree on sizes first with MPI_Allreduce "
           "or MPI_Allgather.",
    .exceptions = "Selections, buffers and memory datatypes are each rank's own, except in a write "
                  "to a compact dataset. Ranks may spell a "
                  "path differently as long as it leads to the same place.",
};
