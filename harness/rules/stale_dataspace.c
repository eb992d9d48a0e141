#include <inttypes.h>

#include "rules/selection_fault.h"

static void describe(Diagnosis *diagnosis, const SelectionFault *fault, Finding *finding)
{
    const Transfer *transfer = fault->transfer;
    const Extent *stale = transfer->file.extent;
    g_autofree char *before = describe_dims(stale->dims);
    g_autofree char *now = describe_dims(transfer->extent->dims);
    g_autofree char *reach = fault->extent ? describe_reach(fault) : NULL;
    if (!reach)
        finding_say(finding,
                    "rank %d transfers %" PRIu64 " elements of %s, but its dataspace has %s",
                    transfer->call->rank, fault->memory_count,
                    path_or(transfer->dataset->path, "a dataset"), before);
    else if (fault->extent == stale)
        finding_say(finding, "%s, but its dataspace has %s", reach, before);
    else
        finding_say(finding, "%s, but the dataset has shrunk to %s", reach, now);
    finding_note(finding, locate(diagnosis, stale->origin),
                 "the dataspace dates from here, when the dataset had %s elements", before);
    finding_note(finding, locate(diagnosis, transfer->extent->origin),
                 "%s then changed the dataset to %s", call_name(transfer->extent->origin), now);
    finding_fix(finding, "call H5Dget_space again after H5Dset_extent");
}

static void check(Diagnosis *diagnosis)
{
    raise_selection_faults(diagnosis, FAULT_STALE, describe);
}

const Rule stale_dataspace = {
    .name = "stale-dataspace",
    .role = ROLE_MISTAKE,
    .check = check,
    .summary = "A transfer uses a dataspace from before H5Dset_extent",
    .problem = "A dataspace is a copy of the dataset's extent, and does not follow it. After the "
               "dataset has grown, the old dataspace refuses selections in the new part. After it "
               "has shrunk, the old one still allows elements that are gone.",
    .fix = "Close the dataspace after H5Dset_extent, and take a new one with H5Dget_space.",
    .exceptions = "An old dataspace still serves for elements that lie within both extents. It can "
                  "also be brought up to date with H5Sset_extent_simple.",
};
