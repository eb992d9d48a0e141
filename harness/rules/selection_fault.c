#include "rules/selection_fault.h"

#include <inttypes.h>

#include "model/stretches.h"

static bool leaves_extent(SelectionFault *fault, const Box *bounds, const Extent *extent)
{
    for (size_t dim = 0; dim < bounds->dims; dim++) {
        if (bounds->low[dim] < 0 || (Word)bounds->high[dim] >= extent->dims.at[dim]) {
            fault->extent = extent;
            fault->dim = dim;
            fault->low = bounds->low[dim];
            fault->high = bounds->high[dim];
            return true;
        }
    }
    return false;
}

/* The dataspace is older than the latest resize, and has an extent that the dataset once had. It
 * may have come from this dataset, from a sibling, or from H5Screate_simple. */
static bool predates_resize(const Transfer *transfer)
{
    const Extent *own = transfer->file.extent;
    const Extent *current = transfer->extent;
    if (!current || numbers_equal(own->dims, current->dims) ||
        call_effect(current->origin) != EFFECT_SET_EXTENT ||
        own->origin->record > current->origin->record)
        return false;
    const Extent *past = current->previous;
    while (past && !numbers_equal(past->dims, own->dims))
        past = past->previous;
    return past;
}

/* HDF5 checks a selection only against its dataspace, so one that is larger than the dataset lets a
 * transfer run past the dataset's end. */
static bool may_pass_dataset(const Transfer *transfer)
{
    size_t dims = transfer_has_dataset_coordinates(transfer) ? transfer->extent->dims.count : 0;
    for (size_t dim = 0; dim < dims; dim++)
        if (transfer->file.extent->dims.at[dim] > transfer->extent->dims.at[dim])
            return true;
    return false;
}

/* HDF5 refuses a hyperslab that leaves its dataspace, but lets a point just past the end through.
 */
static bool may_leave_own_extent(const Transfer *transfer, const Space *space)
{
    return !call_succeeded(transfer->call) || space->selection->kind == SELECT_POINTS;
}

static bool has_other_shape(const Transfer *transfer)
{
    const Extent *own = transfer->file.extent;
    const Extent *real = transfer->extent;
    return own && real && own != real && !have_equal_rows(own, real) && !predates_resize(transfer);
}

/* Chunks are addressed by coordinates. Other data is addressed by the offsets that the dataspace's
 * own shape gives, which agree with the dataset's only within the first row; but a view with
 * another number of dimensions, such as a flat one, can mean nothing else than those offsets. */
static bool addresses_other_elements(const SelectionFault *fault, const Box *bounds)
{
    const Transfer *transfer = fault->transfer;
    Numbers own = transfer->file.extent->dims;
    Numbers real = transfer->extent->dims;
    bool is_chunked = dataset_chunk(transfer->dataset).count > 0;
    bool has_same_size = numbers_product(own) == numbers_product(real);
    if (has_same_size && fault->file_count == numbers_product(real) &&
        (!is_chunked || fault->file_count == 1))
        return false;
    if (own.count != real.count)
        return is_chunked || !has_same_size;
    bool is_past_first_row = false;
    for (size_t dim = 0; dim < own.count; dim++) {
        if ((Word)bounds->high[dim] >= real.at[dim] ||
            (!is_chunked && is_past_first_row && own.at[dim] != real.at[dim]))
            return true;
        is_past_first_row |= bounds->high[dim] > 0;
    }
    return false;
}

/* A fresh dataspace would cure a selection that fits one of the two extents, but not one that fits
 * neither. */
static FaultKind judge_file_selection(SelectionFault *fault, const Box *bounds)
{
    const Transfer *transfer = fault->transfer;
    bool leaves_own = may_leave_own_extent(transfer, &transfer->file) &&
                      leaves_extent(fault, bounds, transfer->file.extent);
    if (!leaves_own && has_other_shape(transfer) && addresses_other_elements(fault, bounds))
        return FAULT_SHAPE;
    bool leaves_dataset = transfer_has_dataset_coordinates(transfer) &&
                          leaves_extent(fault, bounds, transfer->extent);
    if (!leaves_own && !leaves_dataset)
        return FAULT_NONE;
    return leaves_own != leaves_dataset && predates_resize(transfer) ? FAULT_STALE : FAULT_OUTSIDE;
}

static FaultKind judge_memory_selection(SelectionFault *fault)
{
    const Transfer *transfer = fault->transfer;
    Box bounds;
    if (!space_measure(transfer->memory, &fault->memory_count, &bounds))
        return FAULT_NONE;
    fault->is_in_memory =
        fault->memory_count > 0 && leaves_extent(fault, &bounds, transfer->memory->extent);
    if (fault->is_in_memory)
        return FAULT_OUTSIDE;
    /* Even with equal counts, HDF5 cannot map "all" of a dataspace onto chunks once rows differ. */
    bool is_all_stale = transfer->file.selection->kind == SELECT_ALL && predates_resize(transfer);
    if (fault->memory_count != fault->file_count)
        return is_all_stale ? FAULT_STALE : FAULT_COUNTS;
    bool has_failed = !call_succeeded(transfer->call);
    return has_failed && is_all_stale && !have_equal_rows(transfer->file.extent, transfer->extent)
               ? FAULT_STALE
               : FAULT_NONE;
}

/* The hull is quick to find, and is exact for points. */
static bool has_point_outside(const Space *space)
{
    Stripe hull[TRACE_MAX_DIMS];
    if (space->selection->kind != SELECT_POINTS || !space_is_known(space) ||
        !space_hull(space, hull))
        return false;
    Box bounds = box_around(hull, space->extent->dims.count);
    return leaves_extent(&(SelectionFault){0}, &bounds, space->extent);
}

/* HDF5 refuses most of these faults, so few of the transfers that succeeded need evaluating. */
static FaultKind judge(SelectionFault *fault)
{
    const Transfer *transfer = fault->transfer;
    bool memory_is_suspect = !call_succeeded(transfer->call) || has_point_outside(transfer->memory);
    bool is_suspect = memory_is_suspect || has_point_outside(&transfer->file) ||
                      may_pass_dataset(transfer) || has_other_shape(transfer);
    Box bounds;
    if (!is_suspect || !space_measure(&transfer->file, &fault->file_count, &bounds))
        return FAULT_NONE;
    FaultKind kind = fault->file_count > 0 ? judge_file_selection(fault, &bounds) : FAULT_NONE;
    return kind == FAULT_NONE && memory_is_suspect ? judge_memory_selection(fault) : kind;
}

FaultKind selection_fault_of(const Transfer *transfer)
{
    return judge(&(SelectionFault){.transfer = transfer});
}

static GArray *find_faults(Model *model)
{
    GArray *faults = model_array(model, sizeof(SelectionFault));
    for (unsigned i = 0; i < model->transfers->len; i++) {
        SelectionFault fault = {.transfer = model->transfers->pdata[i]};
        fault.kind = judge(&fault);
        if (fault.kind != FAULT_NONE)
            g_array_append_val(faults, fault);
    }
    return faults;
}

void raise_selection_faults(Diagnosis *diagnosis, FaultKind kind, DescribeFault *describe)
{
    if (!diagnosis->selection_faults)
        diagnosis->selection_faults = find_faults(diagnosis->model);
    for (unsigned i = 0; i < diagnosis->selection_faults->len; i++) {
        const SelectionFault *fault =
            &g_array_index(diagnosis->selection_faults, SelectionFault, i);
        if (fault->kind != kind)
            continue;
        const Transfer *transfer = fault->transfer;
        Finding *finding = raise_at_transfer(diagnosis, SEVERITY_ERROR, transfer);
        if (finding)
            describe(diagnosis, fault, finding);
    }
}

char *describe_reach(const SelectionFault *fault)
{
    const Transfer *transfer = fault->transfer;
    bool is_before = fault->low < 0;
    g_autofree char *along = fault->extent->dims.count > 1
                                 ? g_strdup_printf(" along dimension %zu", fault->dim)
                                 : g_strdup("");
    return g_strdup_printf("rank %d selects %s element %" PRId64 "%s of %s%s", transfer->call->rank,
                           is_before ? "from" : "up to", is_before ? fault->low : fault->high,
                           along, fault->is_in_memory ? "its buffer for " : "",
                           path_or(transfer->dataset->path, "a dataset"));
}
