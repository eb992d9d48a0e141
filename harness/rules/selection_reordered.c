#include "rules/rule.h"

/* An index map keeps changing direction, and misplaces many blocks. A wrap-around or a reversed
 * loop does not, and its author may well have ordered the buffer to match. */
enum { SCATTERED_TURNS = 3, SCATTERED_MISPLACED = 16 };

typedef struct {
    unsigned blocks, misplaced, steps_back, steps_forward;
    const Selection *first_step_back;
} Disorder;

static int compare_starts(const void *first, const void *second)
{
    const Selection *a = *(const Selection *const *)first;
    const Selection *b = *(const Selection *const *)second;
    for (size_t dim = 0; dim < a->count; dim++)
        if (a->numbers[dim] != b->numbers[dim])
            return a->numbers[dim] < b->numbers[dim] ? -1 : 1;
    return 0;
}

/* Selections that are combined whole make no list that a buffer could follow. */
static bool is_plain_union(const Selection *selection)
{
    const Selection *link = selection;
    while (link->kind == SELECT_SLAB && link->op == OP_OR &&
           call_table[record_heading(link->record)->call].effect != EFFECT_COMBINE_SELECTIONS)
        link = link->previous;
    return link != selection && link->kind == SELECT_SLAB && link->op == OP_SET;
}

static Disorder measure_disorder(const Selection *selection)
{
    g_autoptr(GPtrArray) listed = selection_links(selection);
    Disorder disorder = {.blocks = listed->len};
    for (unsigned i = 1; i < listed->len; i++) {
        int step = compare_starts(&listed->pdata[i], &listed->pdata[i - 1]);
        disorder.steps_forward += step > 0;
        if (step < 0 && disorder.steps_back++ == 0)
            disorder.first_step_back = listed->pdata[i];
    }
    if (disorder.steps_back == 0)
        return disorder;
    g_autoptr(GPtrArray) sorted = g_ptr_array_copy(listed, NULL, NULL);
    g_ptr_array_sort(sorted, compare_starts);
    for (unsigned i = 0; i < listed->len; i++)
        disorder.misplaced += sorted->pdata[i] != listed->pdata[i];
    return disorder;
}

/* A memory selection that is built from pieces too has been given an order on purpose. */
static bool buffer_is_packed(const Transfer *transfer)
{
    const Space *memory = transfer->memory;
    Stripe stripes[TRACE_MAX_DIMS];
    return !transfer->memory_follows_file && space_is_known(memory) && space_is_regular(memory) &&
           space_hull(memory, stripes);
}

static void report(Diagnosis *diagnosis, const Transfer *transfer, Disorder disorder)
{
    bool is_scattered = MIN(disorder.steps_back, disorder.steps_forward) >= SCATTERED_TURNS &&
                        disorder.misplaced >= SCATTERED_MISPLACED;
    Finding *finding =
        raise_at_transfer(diagnosis, is_scattered ? SEVERITY_WARNING : SEVERITY_ADVICE, transfer);
    if (!finding)
        return;
    finding_say(finding,
                "rank %d lists %u blocks of %s out of file order, and HDF5 transfers them in file "
                "order: if the buffer follows the list, %u of them %s",
                transfer->call->rank, disorder.blocks,
                path_or(transfer->dataset->path, "a dataset"), disorder.misplaced,
                transfer->is_write ? "get another block's values"
                                   : "land in another block's place");
    finding_note(finding, locate_selection(diagnosis, transfer, disorder.first_step_back),
                 "the list goes backwards here, %u time%s", disorder.steps_back,
                 plural(disorder.steps_back));
    finding_fix(finding, "sort the blocks and the buffer by position in the file, or use "
                         "H5Sselect_elements, which keeps the order given");
}

static void check(Diagnosis *diagnosis)
{
    const GPtrArray *transfers = diagnosis->model->transfers;
    const Selection *measured = NULL; /* a selection is often used many times over */
    Disorder disorder = {0};
    for (unsigned i = 0; i < transfers->len; i++) {
        const Transfer *transfer = transfers->pdata[i];
        const Selection *selection = transfer->file.selection;
        if (!selection->previous || !call_succeeded(transfer->call) || !buffer_is_packed(transfer))
            continue;
        if (selection != measured)
            disorder = is_plain_union(selection) ? measure_disorder(selection) : (Disorder){0};
        measured = selection;
        if (disorder.first_step_back)
            report(diagnosis, transfer, disorder);
    }
}

const Rule selection_reordered = {
    .name = "selection-reordered",
    .role = ROLE_ALONE,
    .check = check,
    .summary = "Blocks are OR-ed out of file order and paired with a packed buffer",
    .problem =
        "A union of hyperslabs is a set: HDF5 forgets the order in which its blocks were added, "
        "and walks them in file order. A buffer that follows an unsorted index map is therefore "
        "scrambled, with no error. This is a warning when the list goes both forwards and "
        "backwards at least 3 times and misplaces at least 16 blocks, and otherwise advice.",
    .fix = "Sort the blocks, and the buffer with them. Or use a point selection, which keeps its "
           "order.",
    .exceptions =
        "If the buffer is already in file order, the result is right; adding the blocks in that "
        "order too ends the finding. H5S_ALL as the memory dataspace is not affected.",
};
