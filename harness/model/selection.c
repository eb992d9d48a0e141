#include "model/selection.h"

#include <string.h>

const Selection selection_unknown = {.kind = SELECT_UNKNOWN};
const Selection selection_all = {.kind = SELECT_ALL};
const Selection selection_none = {.kind = SELECT_NONE};

/* Coordinates are signed, so that an offset or a wrapped int can lie before the extent. Below this
 * size a coordinate, an offset and a slab's length can be added without overflow. */
static const int64_t COORDINATE_LIMIT = INT64_C(1) << 60;

static bool all_within_limit(const Word *numbers, size_t count, bool may_be_negative)
{
    for (size_t i = 0; i < count; i++) {
        int64_t number = (int64_t)numbers[i];
        if (number >= COORDINATE_LIMIT || number < (may_be_negative ? -COORDINATE_LIMIT : 0))
            return false;
    }
    return true;
}

static Stripe raw_stripe(const Selection *slab, size_t dim)
{
    const int64_t *shape = (const int64_t *)slab->shape + dim;
    size_t dims = slab->count;
    return (Stripe){(int64_t)slab->numbers[dim], shape[0], shape[dims], shape[2 * dims]};
}

static bool slab_is_empty(const Selection *slab)
{
    for (size_t dim = 0; dim < slab->count; dim++)
        if (raw_stripe(slab, dim).count == 0 || raw_stripe(slab, dim).block == 0)
            return true;
    return false;
}

/* H5S_UNLIMITED, which only virtual datasets use, fails this too. */
static bool slab_is_usable(const Selection *slab)
{
    size_t dims = slab->count;
    if (dims == 0 || !all_within_limit(slab->numbers, dims, true) ||
        !all_within_limit(slab->shape, 3 * dims, false))
        return false;
    for (size_t dim = 0; dim < dims; dim++) {
        Stripe stripe = raw_stripe(slab, dim);
        if (stripe.count > 1 &&
            (stripe.stride < stripe.block || stripe.stride > COORDINATE_LIMIT / stripe.count))
            return false;
    }
    return true;
}

static const Selection *replace_with(Selection *link)
{
    link->op = OP_SET;
    link->previous = NULL;
    return link;
}

/* HDF5 treats "all" as boundless here: OR leaves it alone, and AND does not clip to the extent. */
static const Selection *apply_slab(const Selection *current, Selection *link)
{
    SelectOp op = link->op;
    bool keeps_current = op == OP_OR || op == OP_XOR || op == OP_NOT_B;
    if (slab_is_empty(link))
        return keeps_current ? current : &selection_none;
    if (op > OP_NOT_A || !slab_is_usable(link))
        return &selection_unknown;
    if (op == OP_SET)
        return replace_with(link);
    if (current->kind == SELECT_NONE)
        return op == OP_AND || op == OP_NOT_B ? current : replace_with(link);
    if (current->kind == SELECT_ALL && op == OP_AND)
        return replace_with(link);
    if (current->kind == SELECT_ALL && (op == OP_OR || op == OP_NOT_A))
        return op == OP_OR ? current : &selection_none;
    if (current->kind != SELECT_ALL && current->count != link->count)
        return &selection_unknown;
    return current->kind == SELECT_POINTS ? &selection_unknown : link;
}

static const Selection *apply_points(const Selection *current, Selection *link)
{
    if (link->count == 0 || !all_within_limit(link->numbers, link->count, true))
        return &selection_unknown;
    if (link->op != OP_SET && current->kind == SELECT_UNKNOWN)
        return current;
    return link->op == OP_SET || current->kind != SELECT_POINTS ? replace_with(link) : link;
}

const Selection *selection_apply(const Selection *current, Selection *link)
{
    link->previous = current;
    return link->kind == SELECT_SLAB ? apply_slab(current, link) : apply_points(current, link);
}

bool numbers_equal(Numbers a, Numbers b)
{
    return a.count == b.count && (a.count == 0 || memcmp(a.at, b.at, a.count * sizeof(Word)) == 0);
}

Word numbers_product(Numbers numbers)
{
    Word product = 1;
    for (size_t i = 0; i < numbers.count; i++)
        if (__builtin_mul_overflow(product, numbers.at[i], &product))
            product = UINT64_MAX;
    return product;
}

bool have_equal_rows(const Extent *a, const Extent *b)
{
    size_t count = a->dims.count;
    return count == b->dims.count &&
           (count == 0 || numbers_equal((Numbers){a->dims.at + 1, count - 1},
                                        (Numbers){b->dims.at + 1, count - 1}));
}

bool space_is_known(const Space *space)
{
    if (!space->extent || space->selection->kind == SELECT_UNKNOWN)
        return false;
    Numbers dims = space->extent->dims;
    if (dims.count > TRACE_MAX_DIMS || !all_within_limit(dims.at, dims.count, false) ||
        (space->extent->offset && !all_within_limit(space->extent->offset, dims.count, true)))
        return false;
    size_t numbers = space->selection->count;
    if (space->selection->kind == SELECT_SLAB)
        return numbers == dims.count;
    return space->selection->kind != SELECT_POINTS || (dims.count > 0 && numbers >= dims.count);
}

bool space_is_regular(const Space *space)
{
    return space->selection->kind != SELECT_POINTS && !space->selection->previous;
}

/* HDF5 applies the offset to hyperslabs and points, but not to "all". */
static int64_t offset_along(const Space *space, size_t dim)
{
    const Word *offset = space->extent->offset;
    return offset && space->selection->kind != SELECT_ALL ? (int64_t)offset[dim] : 0;
}

static Stripe solid_stripe(int64_t start, int64_t length)
{
    return (Stripe){start, length, 1, length};
}

void link_stripes(const Space *space, const Selection *link, Stripe *stripes)
{
    Numbers dims = space->extent->dims;
    for (size_t dim = 0; dim < dims.count; dim++) {
        Stripe stripe = link->kind == SELECT_ALL ? solid_stripe(0, (int64_t)dims.at[dim])
                                                 : raw_stripe(link, dim);
        if (stripe.count == 1 || stripe.stride == stripe.block)
            stripe = solid_stripe(stripe.start, stripe.count * stripe.block);
        stripe.start += offset_along(space, dim);
        stripes[dim] = stripe;
    }
}

int64_t link_coordinate(const Space *space, const Selection *link, size_t index)
{
    return (int64_t)link->numbers[index] + offset_along(space, index % space->extent->dims.count);
}

Box box_around(const Stripe *stripes, size_t dims)
{
    Box box = {.dims = dims};
    for (size_t dim = 0; dim < dims; dim++) {
        box.low[dim] = stripes[dim].start;
        box.high[dim] = stripe_last(stripes[dim]);
    }
    return box;
}

static void include_coordinate(Box *box, size_t dim, int64_t coordinate)
{
    box->low[dim] = MIN(box->low[dim], coordinate);
    box->high[dim] = MAX(box->high[dim], coordinate);
}

void box_include(Box *box, const Box *other)
{
    for (size_t dim = 0; dim < box->dims; dim++) {
        include_coordinate(box, dim, other->low[dim]);
        include_coordinate(box, dim, other->high[dim]);
    }
}

static void include_link(Box *box, const Space *space, const Selection *link)
{
    if (link->kind == SELECT_POINTS) {
        for (size_t i = 0; i < link->count; i++)
            include_coordinate(box, i % box->dims, link_coordinate(space, link, i));
        return;
    }
    Stripe stripes[TRACE_MAX_DIMS];
    link_stripes(space, link, stripes);
    Box around = box_around(stripes, box->dims);
    box_include(box, &around);
}

bool space_hull(const Space *space, Stripe *stripes)
{
    size_t dims = space->extent->dims.count;
    if (space->selection->kind == SELECT_NONE || space->extent->is_null)
        return false;
    if (space_is_regular(space)) {
        link_stripes(space, space->selection, stripes);
        for (size_t dim = 0; dim < dims; dim++)
            if (stripes[dim].block == 0)
                return false;
        return true;
    }
    Box box = {.dims = dims};
    for (size_t dim = 0; dim < dims; dim++) {
        box.low[dim] = INT64_MAX;
        box.high[dim] = INT64_MIN;
    }
    for (const Selection *link = space->selection; link && dims > 0; link = link->previous)
        include_link(&box, space, link);
    for (size_t dim = 0; dim < dims; dim++)
        stripes[dim] = solid_stripe(box.low[dim], box.high[dim] - box.low[dim] + 1);
    return true;
}

GPtrArray *selection_links(const Selection *selection)
{
    unsigned length = 0;
    for (const Selection *link = selection; link; link = link->previous)
        length++;
    GPtrArray *links = g_ptr_array_new();
    g_ptr_array_set_size(links, (int)length);
    for (const Selection *link = selection; link; link = link->previous)
        links->pdata[--length] = (void *)link;
    return links;
}
