#include <inttypes.h>

#include "model/stretches.h"
#include "rules/memory.h"

/* HDF5 refuses a transfer whose counts differ before it touches the buffer. */
static bool counts_agree(const Transfer *transfer)
{
    Word in_file = 0;
    Word in_memory = 0;
    Box bounds;
    return call_succeeded(transfer->call) ||
           (space_measure(&transfer->file, &in_file, &bounds) &&
            space_measure(transfer->memory, &in_memory, &bounds) && in_file == in_memory);
}

/* A program may pass a pointer that lies before its array, so that the selection falls into it.
 * That pointer is in the middle of some other block, none of which the transfer touches. */
static bool overruns(const Transfer *transfer, const Block *block, Reach *reach)
{
    Word room = block->start + block->size - transfer->buffer;
    return block_holds(block, transfer->buffer) && transfer_reach(transfer, false, reach) &&
           reach->end > room && transfer_reach(transfer, true, reach) && reach->end > room &&
           (reach->start < room ||
            (transfer->buffer == block->start && block->kind != BLOCK_FRAME)) &&
           counts_agree(transfer);
}

static const MemoryReport *report_of_overrun(Diagnosis *diagnosis, const Transfer *transfer)
{
    const GPtrArray *reports = diagnosis->model->ranks[transfer->call->rank].memory_reports;
    for (unsigned i = 0; reports && i < reports->len; i++) {
        const MemoryReport *report = reports->pdata[i];
        if (block_holds(&report->block, transfer->buffer) &&
            report_is_at(diagnosis, report, transfer->call))
            return report;
    }
    return NULL;
}

static char *describe_block(const Block *block)
{
    if (block->kind == BLOCK_FRAME)
        return g_strdup("the stack frame that holds it");
    if (block->kind == BLOCK_HEAP)
        return g_strdup("its heap block");
    return g_strdup_printf("the %s variable %s", block->kind == BLOCK_LOCAL ? "local" : "static",
                           path_or(block->name, "that holds it"));
}

static void describe(Diagnosis *diagnosis, Finding *finding, const Transfer *transfer,
                     const Block *block, Reach reach)
{
    g_autofree char *holder = describe_block(block);
    finding_say(
        finding,
        "%s of %s on rank %d needs a buffer of %" PRIu64 " bytes, but %s ends after %" PRIu64,
        call_name(transfer->call), path_or(transfer->dataset->path, "a dataset"),
        transfer->call->rank, reach.end, holder, block->start + block->size - transfer->buffer);
    note_memory_space(diagnosis, finding, transfer);
    bool is_partial = transfer->memory_follows_file && transfer->file.selection->kind != SELECT_ALL;
    finding_fix(finding, "%s",
                is_partial
                    ? "pass a memory dataspace with the buffer's own shape, in place of H5S_ALL"
                    : "make the buffer as large as the memory dataspace and datatype say, or "
                      "describe the buffer that you have");
}

static void check(Diagnosis *diagnosis)
{
    g_autoptr(Blocks) blocks = blocks_new(diagnosis->model, diagnosis->sources);
    const GPtrArray *transfers = diagnosis->model->transfers;
    for (unsigned i = 0; i < transfers->len; i++) {
        const Transfer *transfer = transfers->pdata[i];
        Block block = blocks_next(blocks, transfer);
        const MemoryReport *report = report_of_overrun(diagnosis, transfer);
        if (!block.kind && report)
            block = report->block;
        Reach reach;
        if (!overruns(transfer, &block, &reach))
            continue;
        Finding *finding = raise_at_transfer(diagnosis, SEVERITY_ERROR, transfer);
        if (finding)
            describe(diagnosis, finding, transfer, &block, reach);
        if (finding && report)
            note_events(diagnosis, finding, report, 0);
    }
}

const Rule buffer_overrun = {
    .name = "buffer-overrun",
    .role = ROLE_CORRUPTION,
    .check = check,
    .summary = "A read or write passes the end of its buffer",
    .problem = "HDF5 knows a buffer only by the memory dataspace and datatype. If they describe "
               "more than there is, a write stores whatever lies behind the buffer, and a read "
               "overwrites it. The usual cause is H5S_ALL as the memory space, which does not mean "
               "the whole buffer, but a buffer shaped like the whole dataset.",
    .fix = "Create a memory dataspace with the buffer's own shape, and pass the datatype that its "
           "elements have in memory.",
    .exceptions =
        "The rule speaks only where the buffer's end is certain: a block from malloc or "
        "new, a static variable of the executable, or a stack frame and, with -g, the "
        "variable in it. An overrun that stays inside a larger block, such as a struct or "
        "a pool, is not seen.",
};
