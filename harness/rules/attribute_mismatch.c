#include "rules/divergence.h"

static const CollectiveCall *write_at(const Sequence *sequence, int member, unsigned position)
{
    const CollectiveCall *call = sequence_entry(sequence, member, position);
    return call && call->value_type != 0 ? call : NULL;
}

/* Values from different memory types cannot be compared by their digests. */
static bool values_differ(Diagnosis *diagnosis, const Sequence *sequence, unsigned position)
{
    const CollectiveCall *first = write_at(sequence, 0, position);
    for (int member = 1; first && member < sequence->group->size; member++) {
        const CollectiveCall *other = write_at(sequence, member, position);
        if (other && other->value_type != first->value_type)
            not_checked(diagnosis, "attribute values that ranks write from different memory types");
        else if (other && other->value != first->value)
            return true;
    }
    return false;
}

static void report(Diagnosis *diagnosis, const Sequence *sequence, unsigned position)
{
    const CollectiveCall *first = write_at(sequence, 0, position);
    Raised *raised = raise_at(diagnosis, SEVERITY_ERROR, first->call);
    Finding *finding = raised->finding;
    if (finding->message)
        return;
    g_autoptr(Parties) parties = parties_new();
    for (int member = 0; member < sequence->group->size; member++) {
        const CollectiveCall *write = write_at(sequence, member, position);
        if (!write)
            continue;
        g_autofree char *digest = g_strdup_printf("%x", write->value);
        parties_add(parties, digest, write->call->rank, write);
        involve(raised, write->call->rank, span_at(diagnosis, write->call));
    }
    for (unsigned i = 0; i < parties->list->len; i++)
        ((Party *)parties->list->pdata[i])->name = i > 0 ? "another" : "one";
    g_autofree char *values = parties_text(parties);
    finding_about(finding, first->file, first->object);
    finding_say(finding, "the ranks write %u different values to %s: %s", parties->list->len,
                path_or(first->object, "an attribute"), values);
    finding_fix(finding,
                "agree on the value first, with MPI_Bcast or MPI_Allreduce; for a value of "
                "each rank's own, write a dataset with an element for each");
}

static void check(Diagnosis *diagnosis)
{
    const GPtrArray *sequences = diagnosis->model->sequences;
    for (unsigned i = 0; i < sequences->len; i++) {
        const Sequence *sequence = sequences->pdata[i];
        unsigned length = MIN(calls_in_step(diagnosis, sequence), sequence->calls[0]->len);
        for (unsigned position = 0; position < length; position++)
            if (values_differ(diagnosis, sequence, position))
                report(diagnosis, sequence, position);
    }
}

const Rule attribute_mismatch = {
    .name = "attribute-mismatch",
    .role = ROLE_ALONE,
    .check = check,
    .summary = "Ranks write different values to one attribute",
    .problem = "An attribute is part of the file's structure, of which every rank keeps a copy. "
               "HDF5 assumes that the copies are equal, and lets any rank write any part of them. "
               "So the file gets one rank's value, and which one changes with the rank count and "
               "the version. Strings of different lengths can also damage the file.",
    .fix = "Compute the value on one rank and broadcast it, or reduce it over all. Time stamps, "
           "host names and local sums are the usual culprits.",
    .exceptions = "Padding in a compound, bytes after the end of a null-terminated string, and the "
                  "addresses of variable-length data are not compared.",
};
