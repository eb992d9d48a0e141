#include "rules/library_fault_unions.h"

#include "model/stretches.h"
#include "rules/library_fault.h"

typedef enum { JOIN_RIGHT, JOIN_IRREGULAR, JOIN_CUT_SHORT, JOIN_OUT_OF_STEP } Join;

static bool stripes_equal(Stripe a, Stripe b)
{
    return a.start == b.start && a.stride == b.stride && a.count == b.count && a.block == b.block;
}

static Join join_blocks(Stripe *kept, Stripe low, Stripe high)
{
    if (high.start <= stripe_last(low) + 1) {
        int64_t length = MAX(stripe_last(low), stripe_last(high)) + 1 - low.start;
        *kept = (Stripe){low.start, length, 1, length};
        return JOIN_RIGHT;
    }
    *kept = (Stripe){low.start, high.start - low.start, 2, low.block};
    return low.block == high.block ? JOIN_RIGHT : JOIN_IRREGULAR;
}

static bool lies_within(Stripe inner, Stripe outer)
{
    if (inner.start < outer.start || stripe_last(inner) > stripe_last(outer))
        return false;
    return outer.count == 1 ||
           ((inner.start - outer.start) % outer.stride + inner.block <= outer.block &&
            (inner.count == 1 || inner.stride % outer.stride == 0));
}

/* The shortcut is for stripes that are in step: with equal blocks, a whole number of strides apart.
 * It takes their union to end with the one that starts later, or with the old one if they start
 * together. With the descending fault, it takes any new stripe that is not later to be in step. */
static Join join_stripes(Stripe *kept, Stripe added, bool has_descending_fault)
{
    if (lies_within(added, *kept))
        return JOIN_RIGHT;
    bool adds_below = added.start <= kept->start;
    Stripe low = adds_below ? added : *kept;
    Stripe high = adds_below ? *kept : added;
    if (low.count == 1 && high.count == 1)
        return join_blocks(kept, low, high);

    int64_t stride = kept->count > 1 ? kept->stride : added.stride;
    int64_t distance = high.start - low.start;
    bool is_in_step = low.block == high.block && distance % stride == 0;
    if ((added.count > 1 && added.stride != stride) ||
        distance / stride + (distance % stride > 0) > low.count ||
        !(is_in_step || (adds_below && has_descending_fault)))
        return JOIN_IRREGULAR;
    *kept = (Stripe){low.start, stride, distance / stride + high.count, low.block};
    if (!is_in_step)
        return JOIN_OUT_OF_STEP;
    return stripe_last(low) > stripe_last(high) ? JOIN_CUT_SHORT : JOIN_RIGHT;
}

static Join join_link(const Space *space, Stripe *kept, const Selection *link,
                      bool has_descending_fault)
{
    if (link->op != OP_OR ||
        (link->record &&
         call_table[record_heading(link->record)->call].effect != EFFECT_SELECT_HYPERSLAB))
        return JOIN_IRREGULAR;
    Stripe added[TRACE_MAX_DIMS];
    link_stripes(space, link, added);
    size_t differing = 0;
    size_t along = 0;
    for (size_t dim = 0; dim < space->extent->dims.count; dim++) {
        if (!stripes_equal(kept[dim], added[dim])) {
            differing++;
            along = dim;
        }
    }
    if (differing != 1)
        return differing == 0 ? JOIN_RIGHT : JOIN_IRREGULAR;
    return join_stripes(&kept[along], added[along], has_descending_fault);
}

/* A later OR may happen to put right what an earlier one got wrong. */
static bool describes_selection(const Space *space, const Stripe *kept)
{
    Word count = 0;
    Box bounds;
    if (!space_measure(space, &count, &bounds))
        return true;
    Word described = 1;
    for (size_t dim = 0; dim < bounds.dims; dim++) {
        described *= (Word)kept[dim].count * (Word)kept[dim].block;
        if (kept[dim].start != bounds.low[dim] || stripe_last(kept[dim]) != bounds.high[dim])
            return false;
    }
    return described == count;
}

WrongUnion predict_union(const Space *space, bool has_descending_fault)
{
    WrongUnion wrong = {0};
    if (space->selection->kind != SELECT_SLAB || space_is_regular(space) || !space_is_known(space))
        return wrong;
    g_autoptr(GPtrArray) links = selection_links(space->selection);
    if (((const Selection *)links->pdata[0])->kind != SELECT_SLAB)
        return wrong;
    Stripe kept[TRACE_MAX_DIMS];
    link_stripes(space, links->pdata[0], kept);
    for (unsigned i = 1; i < links->len; i++) {
        Join join = join_link(space, kept, links->pdata[i], has_descending_fault);
        if (join == JOIN_IRREGULAR)
            return (WrongUnion){0};
        if (join != JOIN_RIGHT && !wrong.link)
            wrong =
                (WrongUnion){links->pdata[i], join == JOIN_CUT_SHORT ? LIBRARY_UNION_COVERING
                                                                     : LIBRARY_UNION_DESCENDING};
    }
    return wrong.link && !describes_selection(space, kept) ? wrong : (WrongUnion){0};
}

/* The finding lies at the OR, which is the line to change. It is the transfer that may fail. */
static void report(const FaultSearch *search, const Transfer *transfer, WrongUnion wrong)
{
    Diagnosis *diagnosis = search->diagnosis;
    Finding *finding = raise_at_transfer(diagnosis, SEVERITY_WARNING, transfer);
    if (!finding)
        return;
    finding_note(finding, locate(diagnosis, transfer->call), "%s uses the selection here",
                 call_name(transfer->call));
    finding->location = *locate_selection(diagnosis, transfer, wrong.link);
    blame_library(search, finding, wrong.fault,
                  "HDF5 gets this union wrong, so rank %d %s the wrong elements of %s",
                  transfer->call->rank, transfer->is_write ? "writes" : "reads",
                  path_or(transfer->dataset->path, "a dataset"));
}

void find_wrong_unions(const FaultSearch *search)
{
    bool has_descending_fault = stack_has_fault(search, LIBRARY_UNION_DESCENDING);
    g_autoptr(GHashTable) right = g_hash_table_new(NULL, NULL); /* loops reuse their selections */
    const GPtrArray *transfers = search->diagnosis->model->transfers;
    for (unsigned i = 0; i < transfers->len; i++) {
        const Transfer *transfer = transfers->pdata[i];
        const Space *spaces[] = {&transfer->file, transfer->memory};
        for (size_t side = 0; side < G_N_ELEMENTS(spaces); side++) {
            const Selection *selection = spaces[side]->selection;
            if (!selection->previous || g_hash_table_contains(right, selection))
                continue;
            WrongUnion wrong = predict_union(spaces[side], has_descending_fault);
            if (wrong.link) {
                report(search, transfer, wrong);
                break;
            }
            g_hash_table_add(right, (void *)selection);
        }
    }
}
