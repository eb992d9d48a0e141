#include "rules/figure_scene.h"

#include <string.h>

static bool is_drawable(const Space *space)
{
    return space_is_known(space) && space->extent->dims.count > 0;
}

static bool is_comparable(const Transfer *a, const Transfer *b)
{
    const Dataset *ours = a->dataset;
    const Dataset *theirs = b->dataset;
    bool is_one_dataset =
        ours == theirs || (ours->path && ours->path == theirs->path && ours->era == theirs->era &&
                           ours->file->sequence && ours->file->sequence == theirs->file->sequence);
    if (!is_one_dataset || a->is_write != b->is_write || !is_drawable(&b->file))
        return false;
    return have_equal_rows(a->file.extent, b->file.extent) ||
           (transfer_has_dataset_coordinates(a) && transfer_has_dataset_coordinates(b) &&
            a->file.extent->dims.count == b->file.extent->dims.count);
}

static bool are_concurrent(const Transfer *a, const Transfer *b)
{
    return a->is_collective && b->is_collective ? a->position == b->position : a->phase == b->phase;
}

/* Keeps each rank's nth transfer, where the finding is about its own rank's nth. */
static void keep_one_round(GPtrArray *transfers, const Transfer *subject)
{
    unsigned round = 0;
    for (unsigned i = 0; i < transfers->len && transfers->pdata[i] != subject; i++)
        round += ((const Transfer *)transfers->pdata[i])->call->rank == subject->call->rank;
    unsigned kept = 0;
    unsigned nth = 0;
    int rank = -1;
    for (unsigned i = 0; i < transfers->len; i++) {
        Transfer *transfer = transfers->pdata[i];
        nth = transfer->call->rank == rank ? nth + 1 : 0;
        rank = transfer->call->rank;
        if (nth == round)
            transfers->pdata[kept++] = transfer;
    }
    g_ptr_array_set_size(transfers, (int)kept);
}

static bool belongs(const Scene *scene, const Transfer *transfer)
{
    const Transfer *subject = scene->transfer;
    const Transfer *other = scene->other_transfer;
    if (transfer == subject)
        return true;
    if (transfer == other)
        return is_drawable(&other->file) &&
               other->file.extent->dims.count == subject->file.extent->dims.count;
    if (scene->is_memory || (other && other->is_write != subject->is_write) ||
        !is_comparable(subject, transfer))
        return false;
    if (scene->element && !call_succeeded(transfer->call))
        return false;
    if (other)
        return are_concurrent(subject, transfer) || are_concurrent(other, transfer);
    return scene->element || !subject->is_collective ||
           (transfer->is_collective && are_concurrent(subject, transfer));
}

int64_t count_pieces(const Space *space)
{
    int64_t count = 0;
    for (const Selection *link = space->selection; link; link = link->previous)
        count +=
            link->kind == SELECT_POINTS ? (int64_t)(link->count / space->extent->dims.count) : 1;
    return count;
}

static void gather_transfers(Scene *scene, const Model *model, int64_t *work)
{
    unsigned all = 0;
    for (unsigned i = 0; i < model->transfers->len; i++) {
        Transfer *transfer = model->transfers->pdata[i];
        bool is_shown = belongs(scene, transfer);
        all += is_shown || (!scene->is_memory && is_comparable(scene->transfer, transfer));
        if (is_shown)
            g_ptr_array_add(scene->transfers, transfer);
    }
    *work -= model->transfers->len / 8; /* passing one over is that much quicker */
    if (!scene->element && !scene->other_transfer && !scene->transfer->is_collective)
        keep_one_round(scene->transfers, scene->transfer);
    scene->others = all - scene->transfers->len;
    for (unsigned i = 0; *work > 0 && i < scene->transfers->len; i++)
        *work -= count_pieces(scene_space(scene, scene->transfers->pdata[i]));
}

typedef struct {
    size_t dims;
    const int64_t *extent;
    int64_t element[TRACE_MAX_DIMS];
    bool is_found, is_outside;
} Search;

static int64_t first_at_or_after(Stripe stripe, int64_t coordinate)
{
    if (coordinate <= stripe.start)
        return stripe.start;
    int64_t into_block = (coordinate - stripe.start) % stripe.stride;
    return into_block < stripe.block ? coordinate : coordinate - into_block + stripe.stride;
}

/* The first element that is outside the extent, or else the very first. */
static void look_for_focus(const Stripe *stripes, SelectOp op, void *data)
{
    Search *search = data;
    if (search->is_outside || op == OP_AND || op == OP_NOT_B)
        return;
    int64_t element[TRACE_MAX_DIMS];
    bool is_outside = false;
    for (size_t dim = 0; dim < search->dims; dim++) {
        if (stripes[dim].block == 0)
            return;
        bool passes_end = stripe_last(stripes[dim]) >= search->extent[dim];
        element[dim] =
            passes_end ? first_at_or_after(stripes[dim], search->extent[dim]) : stripes[dim].start;
        is_outside |= passes_end || element[dim] < 0;
    }
    if (is_outside || !search->is_found)
        memcpy(search->element, element, search->dims * sizeof *element);
    search->is_found = true;
    search->is_outside = is_outside;
}

/* A selection has to fit both its dataspace and the dataset. */
static Search survey(Scene *scene)
{
    const Transfer *transfer = scene->transfer;
    const Space *space = scene_space(scene, transfer);
    Numbers dims = space->extent->dims;
    bool is_on_dataset = !scene->is_memory && transfer_has_dataset_coordinates(transfer);
    for (size_t dim = 0; dim < dims.count; dim++)
        scene->extent[dim] =
            (int64_t)MIN(dims.at[dim], is_on_dataset ? transfer->extent->dims.at[dim] : UINT64_MAX);
    Search search = {.dims = dims.count, .extent = scene->extent};
    visit_pieces(space, look_for_focus, &search);
    return search;
}

static Search find_focus(Scene *scene)
{
    Search search = survey(scene);
    if (scene->element) {
        memcpy(search.element, scene->element, search.dims * sizeof *scene->element);
        return search;
    }
    Scene in_memory = {.transfer = scene->transfer, .is_memory = true};
    scene->is_memory =
        !search.is_outside && is_drawable(scene->transfer->memory) && survey(&in_memory).is_outside;
    return scene->is_memory ? survey(scene) : search;
}

/* The dimensions that tell most are the one that is exceeded, then those that the ranks divide. */
static void measure(Scene *scene, const int64_t *focus, int *interest)
{
    Box *whole = &scene->whole;
    for (size_t dim = 0; dim < whole->dims; dim++) {
        whole->low[dim] = MIN(focus[dim], 0);
        whole->high[dim] = MAX(focus[dim], scene->extent[dim] - 1);
        bool is_exceeded = focus[dim] < 0 || focus[dim] >= scene->extent[dim];
        interest[dim] = 4 * is_exceeded + (scene->extent[dim] > 1);
    }
    Box first = {0};
    for (unsigned i = 0; i < scene->transfers->len; i++) {
        Stripe hull[TRACE_MAX_DIMS];
        if (!space_hull(scene_space(scene, scene->transfers->pdata[i]), hull))
            continue;
        Box box = box_around(hull, whole->dims);
        first = first.dims > 0 ? first : box;
        box_include(whole, &box);
        for (size_t dim = 0; dim < whole->dims; dim++)
            interest[dim] |= box.low[dim] != first.low[dim] ? 2 : 0;
    }
}

static size_t most_telling(const int *interest, size_t dims, size_t taken)
{
    size_t best = SIZE_MAX;
    for (size_t dim = 0; dim < dims; dim++)
        if (dim != taken && (best == SIZE_MAX || interest[dim] >= interest[best]))
            best = dim;
    return best;
}

bool scene_set(Scene *scene, const Model *model, int64_t *work)
{
    if (*work <= 0 || !is_drawable(&scene->transfer->file))
        return false;
    Search focus = find_focus(scene);
    gather_transfers(scene, model, work);
    if (*work <= 0)
        return false;
    int interest[TRACE_MAX_DIMS] = {0};
    scene->whole.dims = focus.dims;
    measure(scene, focus.element, interest);
    size_t first = most_telling(interest, focus.dims, SIZE_MAX);
    size_t second = most_telling(interest, focus.dims, first);
    scene->grid = second == SIZE_MAX || second < first
                      ? grid_new(&scene->whole, focus.element, second, first)
                      : grid_new(&scene->whole, focus.element, first, second);
    for (size_t dim = 0; dim < focus.dims; dim++) {
        grid_cut_at(&scene->grid, dim, 0);
        grid_cut_at(&scene->grid, dim, scene->extent[dim]);
    }
    for (unsigned i = 0; i < scene->transfers->len; i++)
        grid_cut_round(&scene->grid, scene_space(scene, scene->transfers->pdata[i]));
    return true;
}
