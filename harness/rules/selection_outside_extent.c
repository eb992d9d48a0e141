#include <inttypes.h>

#include "rules/selection_fault.h"

static void describe(Diagnosis *diagnosis, const SelectionFault *fault, Finding *finding)
{
    const Transfer *transfer = fault->transfer;
    Word length = fault->extent->dims.at[fault->dim];
    g_autofree char *reach = describe_reach(fault);
    g_autofree char *dims = describe_dims(fault->extent->dims);
    if (fault->low < 0)
        finding_say(finding, "%s, which is %" PRId64 " before the start of the extent (%s)", reach,
                    -fault->low, dims);
    else
        finding_say(finding, "%s, which is %" PRIu64 " past the end of the extent (%s)", reach,
                    (Word)fault->high + 1 - length, dims);

    const Selection *selected =
        (fault->is_in_memory ? transfer->memory : &transfer->file)->selection;
    if (selected->record)
        finding_note(finding, locate_selection(diagnosis, transfer, selected),
                     "the selection, from %" PRId64 " to %" PRId64 ", was made here", fault->low,
                     fault->high);
    if (fault->low < 0)
        finding_fix(finding, "compute the start in hsize_t, as an int may have wrapped, and check "
                             "any H5Soffset_simple");
    else
        finding_fix(finding,
                    "end the selection before element %" PRIu64
                    ": shorten or drop the last block, and call H5Sselect_none on a rank that is "
                    "left with nothing",
                    length);
}

static void check(Diagnosis *diagnosis)
{
    raise_selection_faults(diagnosis, FAULT_OUTSIDE, describe);
}

const Rule selection_outside_extent = {
    .name = "selection-outside-extent",
    .role = ROLE_MISTAKE,
    .check = check,
    .summary = "A read or write selects elements outside the extent",
    .problem = "HDF5 accepts any hyperslab when it is selected, and objects only at the transfer. "
               "The usual cause is the same block count on every rank when the rank count does not "
               "divide the data, so only the last ranks fail. In a collective transfer the others "
               "then wait for them for ever.",
    .fix = "Work out each rank's share from the dataset's real extent. Shorten the last block, and "
           "use H5Sselect_none on both dataspaces where a rank has nothing.",
    .exceptions = "An empty selection may lie anywhere. A selection may leave the extent for a "
                  "while, if it is cut back or the extent grows before the transfer.",
};
