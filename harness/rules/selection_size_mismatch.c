#include <inttypes.h>

#include "rules/selection_fault.h"

static void note_selection(Diagnosis *diagnosis, Finding *finding, const Transfer *transfer,
                           const Space *space)
{
    const char *side = space == transfer->memory ? "memory" : "file";
    g_autofree char *dims = describe_dims(space->extent->dims);
    if (space->selection->record)
        finding_note(finding, locate_selection(diagnosis, transfer, space->selection),
                     "the %s selection was made here", side);
    else if (space->selection->kind == SELECT_ALL)
        finding_note(finding, locate(diagnosis, space->extent->origin),
                     "the %s selection is all of this extent (%s)", side, dims);
}

static void describe(Diagnosis *diagnosis, const SelectionFault *fault, Finding *finding)
{
    const Transfer *transfer = fault->transfer;
    finding_say(finding, "rank %d selects %" PRIu64 " element%s of %s, but %" PRIu64 " in memory",
                transfer->call->rank, fault->file_count, plural(fault->file_count),
                path_or(transfer->dataset->path, "a dataset"), fault->memory_count);
    note_selection(diagnosis, finding, transfer, transfer->memory);
    note_selection(diagnosis, finding, transfer, &transfer->file);
    if (fault->file_count == 0)
        finding_fix(finding, "call H5Sselect_none on the memory dataspace too");
    else
        finding_fix(finding, "select as many elements in memory as in the file; "
                             "H5Sget_select_npoints gives the number");
}

static void check(Diagnosis *diagnosis)
{
    raise_selection_faults(diagnosis, FAULT_COUNTS, describe);
}

const Rule selection_size_mismatch = {
    .name = "selection-size-mismatch",
    .role = ROLE_MISTAKE,
    .check = check,
    .summary = "The memory and file selections hold different numbers of elements",
    .problem = "A transfer pairs the selected elements one by one, so HDF5 refuses it when the "
               "counts differ. That happens when the memory dataspace is sized from a formula, or "
               "from the run that wrote the file, and not from what this rank selects. In a "
               "collective transfer, the ranks that got it right then wait for ever.",
    .fix = "Size the memory dataspace and the buffer with H5Sget_select_npoints of the file "
           "dataspace. A rank with no data empties both selections.",
    .exceptions = "The shapes may differ freely; only the counts must agree.",
};
