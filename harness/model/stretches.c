#include "model/stretches.h"

/* The stretches that one evaluation may handle, which bounds its time and memory (about 400 MB). */
static const Word WORK_LIMIT = 1 << 24;

static Word frame_length(const Box *frame, size_t dim)
{
    return (Word)(frame->high[dim] - frame->low[dim] + 1);
}

static bool frame_fits(const Box *frame)
{
    int64_t volume = 1;
    for (size_t dim = 0; dim < frame->dims; dim++)
        if (__builtin_mul_overflow(volume, frame_length(frame, dim), &volume))
            return false;
    return true;
}

void frame_coordinates(const Box *frame, Word offset, int64_t *coordinates)
{
    for (size_t dim = frame->dims; dim-- > 0; offset /= frame_length(frame, dim))
        coordinates[dim] = frame->low[dim] + (int64_t)(offset % frame_length(frame, dim));
}

static Word stripe_elements(Stripe stripe)
{
    return (Word)(stripe.count * stripe.block);
}

static Stretches regular_stretches(Stripe *stripes, const Box *frame)
{
    Stretches stretches = {.count = 1, .frame = frame, .stripes = stripes, .row_length = 1};
    if (frame->dims == 0)
        return stretches;
    stretches.last = frame->dims - 1;
    while (stretches.last > 0 &&
           (Word)stripes[stretches.last].block == frame_length(frame, stretches.last))
        stretches.row_length *= frame_length(frame, stretches.last--);
    stretches.count = (Word)stripes[stretches.last].count;
    for (size_t dim = 0; dim < stretches.last; dim++)
        stretches.count *= stripe_elements(stripes[dim]);
    return stretches;
}

Stretch stretches_at(const Stretches *stretches, Word index)
{
    if (stretches->list)
        return g_array_index(stretches->list, Stretch, index);
    if (stretches->frame->dims == 0)
        return (Stretch){.length = 1};

    Word length = (Word)stretches->stripes[stretches->last].block * stretches->row_length;
    Stretch stretch = {.length = length, .position = index * length};
    Word step = stretches->row_length;
    /* Counted in elements along each dimension, a stretch starts at the first of its block. */
    Word element = index * (Word)stretches->stripes[stretches->last].block;
    for (size_t dim = stretches->last + 1; dim-- > 0;) {
        Stripe stripe = stretches->stripes[dim];
        int64_t nth = (int64_t)(element % stripe_elements(stripe));
        int64_t coordinate = stripe.start + nth / stripe.block * stripe.stride + nth % stripe.block;
        stretch.offset += (Word)(coordinate - stretches->frame->low[dim]) * step;
        element /= stripe_elements(stripe);
        step *= frame_length(stretches->frame, dim);
    }
    return stretch;
}

static int compare_offsets(const void *a, const void *b)
{
    Word first = ((const Stretch *)a)->offset;
    Word second = ((const Stretch *)b)->offset;
    return (first > second) - (first < second);
}

static bool append_link(GArray *list, const Space *space, const Selection *link, const Box *frame)
{
    Stripe stripes[TRACE_MAX_DIMS];
    link_stripes(space, link, stripes);
    for (size_t dim = 0; dim < frame->dims; dim++)
        if (stripes[dim].block == 0)
            return true;
    Stretches stretches = regular_stretches(stripes, frame);
    if (stretches.count > WORK_LIMIT - MIN(list->len, WORK_LIMIT))
        return false;
    for (Word i = 0; i < stretches.count; i++) {
        Stretch stretch = stretches_at(&stretches, i);
        g_array_append_val(list, stretch);
    }
    return true;
}

/* Sorts, and joins stretches that touch or overlap. Positions then follow the order of offsets. */
static void unite(GArray *list)
{
    g_array_sort(list, compare_offsets);
    Stretch *stretches = (Stretch *)list->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < list->len; i++) {
        Stretch *last = kept ? &stretches[kept - 1] : NULL;
        if (last && stretches[i].offset <= last->offset + last->length)
            last->length =
                MAX(last->length, stretches[i].offset + stretches[i].length - last->offset);
        else
            stretches[kept++] = (Stretch){stretches[i].offset, stretches[i].length,
                                          last ? last->position + last->length : 0};
    }
    g_array_set_size(list, kept);
}

static bool op_keeps(SelectOp op, bool in_a, bool in_b)
{
    if (op == OP_AND)
        return in_a && in_b;
    if (op == OP_NOT_B)
        return in_a && !in_b;
    return op == OP_NOT_A ? in_b && !in_a : in_a != in_b;
}

/* Edge 2i of a united list is where stretch i starts, and edge 2i + 1 where it ends. */
static Word edge_at(const GArray *list, unsigned edge)
{
    if (edge == 2 * list->len)
        return UINT64_MAX;
    Stretch stretch = g_array_index(list, Stretch, edge / 2);
    return stretch.offset + (edge % 2 ? stretch.length : 0);
}

static GArray *combine(GArray *a, SelectOp op, GArray *b)
{
    unite(a);
    unite(b);
    GArray *result = g_array_new(FALSE, FALSE, sizeof(Stretch));
    Word from = 0;
    for (unsigned i = 0, j = 0; i < 2 * a->len || j < 2 * b->len;) {
        Word to = MIN(edge_at(a, i), edge_at(b, j));
        Stretch stretch = {.offset = from, .length = to - from};
        if (stretch.length > 0 && op_keeps(op, i % 2, j % 2))
            g_array_append_val(result, stretch);
        i += edge_at(a, i) == to;
        j += edge_at(b, j) == to;
        from = to;
    }
    return result;
}

/* Consecutive ORs, and consecutive subtractions, are gathered and applied at once. */
static GArray *evaluate_slabs(const Space *space, const GPtrArray *links, const Box *frame)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Stretch));
    g_autoptr(GArray) operand = g_array_new(FALSE, FALSE, sizeof(Stretch));
    Word work = 0;
    for (unsigned i = 0; i < links->len; i++) {
        const Selection *link = links->pdata[i];
        SelectOp next = i + 1 < links->len ? ((const Selection *)links->pdata[i + 1])->op : OP_SET;
        bool adds = link->op == OP_SET || link->op == OP_OR;
        if (work > WORK_LIMIT || !append_link(adds ? list : operand, space, link, frame))
            return NULL;
        if (adds || (link->op == OP_NOT_B && next == OP_NOT_B))
            continue;
        work += list->len + operand->len;
        g_autoptr(GArray) before = list;
        list = combine(before, link->op, operand);
        g_array_set_size(operand, 0);
    }
    unite(list);
    return g_steal_pointer(&list);
}

static void append_points(GArray *list, const Space *space, const Selection *link, const Box *frame)
{
    for (size_t first = 0; first + frame->dims <= link->count; first += frame->dims) {
        Stretch stretch = {.length = 1, .position = list->len};
        for (size_t dim = 0; dim < frame->dims; dim++)
            stretch.offset = stretch.offset * frame_length(frame, dim) +
                             (Word)(link_coordinate(space, link, first + dim) - frame->low[dim]);
        g_array_append_val(list, stretch);
    }
}

/* Points keep the order in which they were listed: prepended ones, newest first, then the rest. */
static GArray *evaluate_points(const Space *space, const GPtrArray *links, const Box *frame)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Stretch));
    for (const Selection *link = space->selection; link; link = link->previous)
        if (link->op == OP_PREPEND)
            append_points(list, space, link, frame);
    for (unsigned i = 0; i < links->len; i++)
        if (((const Selection *)links->pdata[i])->op != OP_PREPEND)
            append_points(list, space, links->pdata[i], frame);
    g_array_sort(list, compare_offsets);
    return list;
}

Stretches *stretches_new(const Space *space, const Box *frame)
{
    if (!frame_fits(frame))
        return NULL;
    Stretches stretches = {0};
    if (space_is_regular(space)) {
        Stripe *stripes = g_new0(Stripe, frame->dims + 1);
        link_stripes(space, space->selection, stripes);
        stretches = regular_stretches(stripes, frame);
    } else {
        g_autoptr(GPtrArray) links = selection_links(space->selection);
        bool is_points = space->selection->kind == SELECT_POINTS;
        stretches.list = (is_points ? evaluate_points : evaluate_slabs)(space, links, frame);
        if (!stretches.list)
            return NULL;
        stretches.count = stretches.list->len;
    }
    return g_memdup2(&stretches, sizeof stretches);
}

void stretches_free(Stretches *stretches)
{
    if (stretches->list)
        g_array_unref(stretches->list);
    g_free(stretches->stripes);
    g_free(stretches);
}

/* A stretch that crosses into another row covers both ends of every later dimension. */
static Box stretch_bounds(Stretch stretch, const Box *frame)
{
    Box box = {.dims = frame->dims};
    frame_coordinates(frame, stretch.offset, box.low);
    frame_coordinates(frame, stretch.offset + stretch.length - 1, box.high);
    bool crosses_rows = false;
    for (size_t dim = 0; dim < box.dims; dim++) {
        if (crosses_rows) {
            box.low[dim] = frame->low[dim];
            box.high[dim] = frame->high[dim];
        }
        crosses_rows |= box.low[dim] != box.high[dim];
    }
    return box;
}

static bool measure_irregular(const Space *space, Box frame, Word *count, Box *bounds)
{
    g_autoptr(Stretches) stretches = stretches_new(space, &frame);
    for (Word i = 0; stretches && i < stretches->count; i++) {
        Box box = stretch_bounds(stretches_at(stretches, i), &frame);
        if (i == 0)
            *bounds = box;
        box_include(bounds, &box);
        *count += stretches_at(stretches, i).length;
    }
    return stretches != NULL;
}

bool space_measure(const Space *space, Word *count, Box *bounds)
{
    Stripe stripes[TRACE_MAX_DIMS];
    *count = 0;
    if (!space_is_known(space))
        return false;
    if (!space_hull(space, stripes))
        return true;
    *bounds = box_around(stripes, space->extent->dims.count);
    if (!space_is_regular(space))
        return measure_irregular(space, *bounds, count, bounds);
    *count = 1;
    for (size_t dim = 0; dim < bounds->dims; dim++)
        if (__builtin_mul_overflow(*count, stripe_elements(stripes[dim]), count))
            return false;
    return true;
}
