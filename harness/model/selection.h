/* Dataspaces and their selections, rebuilt from the calls that made them.
 *
 * A selection is the chain of operations since it was last replaced. Chains are immutable and share
 * their tails, so a transfer keeps its selection as one pointer, and nothing is evaluated until a
 * rule asks.
 */
#ifndef H5CLINIC_MODEL_SELECTION_H
#define H5CLINIC_MODEL_SELECTION_H

#include "trace/reader.h"

/* H5S_seloper_t */
typedef enum { OP_SET, OP_OR, OP_AND, OP_XOR, OP_NOT_B, OP_NOT_A, OP_APPEND, OP_PREPEND } SelectOp;

typedef enum { SELECT_UNKNOWN, SELECT_ALL, SELECT_NONE, SELECT_SLAB, SELECT_POINTS } SelectKind;

/* A long run makes millions, so they are kept small. */
typedef struct Selection {
    uint8_t kind;        /* a SelectKind */
    uint8_t op;          /* a SelectOp: how this link combines with `previous` */
    uint32_t count;      /* of `numbers` */
    const Word *numbers; /* a slab's start, or the points' coordinates */
    const Word *shape;   /* a slab's stride[], count[] and block[], each as long as its start */
    const struct Selection *previous;
    const Record *record;
} Selection;

extern const Selection selection_unknown, selection_all, selection_none;

/* The selection after H5Sselect_hyperslab or H5Sselect_elements. `link` is the new operation; the
 * result is `link`, with `previous` set, or else a selection that already existed. */
const Selection *selection_apply(const Selection *current, Selection *link);

typedef struct Extent {
    Numbers dims;
    Numbers limits;
    bool is_null;                  /* H5S_NULL: no elements, unlike a scalar */
    const struct Call *origin;     /* the call that gave the space or dataset this extent */
    const struct Extent *previous; /* a dataset's extent before that call, if it had one */
    const Word *offset;            /* of a space's selection: signed, for each dimension; or NULL */
} Extent;

typedef struct {
    const Extent *extent; /* NULL if unknown */
    const Selection *selection;
} Space;

/* A selection's shape along one dimension: `count` blocks, `stride` apart. */
typedef struct {
    int64_t start, stride, count, block;
} Stripe;

/* An inclusive box. */
typedef struct {
    size_t dims;
    int64_t low[TRACE_MAX_DIMS], high[TRACE_MAX_DIMS];
} Box;

static inline int64_t stripe_last(Stripe stripe)
{
    return stripe.start + (stripe.count - 1) * stripe.stride + stripe.block - 1;
}

bool numbers_equal(Numbers a, Numbers b);
Word numbers_product(Numbers numbers); /* at most UINT64_MAX */

/* Whether two extents agree in every dimension but the first. */
bool have_equal_rows(const Extent *a, const Extent *b);

/* False if nothing can be said of the space's elements. The functions below need it to be true. */
bool space_is_known(const Space *space);

/* Whether the selection is all of the extent or one hyperslab, so that its stripes are exact. */
bool space_is_regular(const Space *space);

/* Stripes, offset included, whose product holds the selection. False if it is plainly empty. */
bool space_hull(const Space *space, Stripe *stripes);

/* The stripes of one link of the space's chain, which is SELECT_ALL or SELECT_SLAB. */
void link_stripes(const Space *space, const Selection *link, Stripe *stripes);

/* A coordinate of a SELECT_POINTS link; `index` counts coordinates, not points. */
int64_t link_coordinate(const Space *space, const Selection *link, size_t index);

/* The links of the chain, oldest first. */
GPtrArray *selection_links(const Selection *selection);

Box box_around(const Stripe *stripes, size_t dims);
void box_include(Box *box, const Box *other);

#endif
