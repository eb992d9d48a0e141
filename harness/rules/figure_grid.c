#include "rules/figure_grid.h"

#include <string.h>

static void visit_link(const Space *space, const Selection *link, PieceVisitor *visit, void *data)
{
    size_t dims = space->extent->dims.count;
    Stripe stripes[TRACE_MAX_DIMS];
    if (link->kind != SELECT_POINTS) {
        link_stripes(space, link, stripes);
        visit(stripes, link->op, data);
        return;
    }
    for (size_t first = 0; first + dims <= link->count; first += dims) {
        for (size_t dim = 0; dim < dims; dim++)
            stripes[dim] = (Stripe){link_coordinate(space, link, first + dim), 1, 1, 1};
        visit(stripes, OP_OR, data);
    }
}

void visit_pieces(const Space *space, PieceVisitor *visit, void *data)
{
    if (space->selection->kind == SELECT_NONE || space->extent->is_null)
        return;
    g_autoptr(GPtrArray) links = selection_links(space->selection);
    for (unsigned i = 0; i < links->len; i++)
        visit_link(space, links->pdata[i], visit, data);
}

static GridLine line_new(const Box *box, size_t dim, int most_cells)
{
    if (dim == SIZE_MAX)
        return (GridLine){dim, 1, 1, {0, 1}};
    return (GridLine){dim, 1, most_cells, {box->low[dim], box->high[dim] + 1}};
}

Grid grid_new(const Box *box, const int64_t *focus, size_t down, size_t across)
{
    Grid grid = {.dims = box->dims,
                 .across = line_new(box, across, GRID_COLUMNS),
                 .down = line_new(box, down, GRID_ROWS)};
    memcpy(grid.focus, focus, box->dims * sizeof *focus);
    return grid;
}

static void cut(GridLine *line, int64_t focus, int64_t coordinate)
{
    int64_t *edges = line->edges;
    if (coordinate <= edges[0] || coordinate >= edges[line->cells])
        return;
    int place = 1;
    while (edges[place] < coordinate)
        place++;
    if (edges[place] == coordinate)
        return;
    memmove(edges + place + 1, edges + place, (size_t)(++line->cells - place) * sizeof *edges);
    edges[place] = coordinate;
    if (line->cells <= line->most_cells)
        return;
    if (edges[line->cells / 2] <= focus)
        memmove(edges, edges + 1, (size_t)line->cells * sizeof *edges);
    line->cells--;
}

void grid_cut_at(Grid *grid, size_t dim, int64_t coordinate)
{
    if (dim == grid->across.dim || dim == grid->down.dim)
        cut(dim == grid->across.dim ? &grid->across : &grid->down, grid->focus[dim], coordinate);
}

static bool stripe_holds(Stripe stripe, int64_t coordinate)
{
    return stripe.block > 0 && coordinate >= stripe.start && coordinate <= stripe_last(stripe) &&
           (coordinate - stripe.start) % stripe.stride < stripe.block;
}

static bool is_in_view(const Grid *grid, const Stripe *stripes)
{
    for (size_t dim = 0; dim < grid->dims; dim++) {
        const GridLine *line = dim == grid->across.dim ? &grid->across
                               : dim == grid->down.dim ? &grid->down
                                                       : NULL;
        Stripe stripe = stripes[dim];
        bool meets = line ? stripe.block > 0 && stripe.start < line->edges[line->cells] &&
                                stripe_last(stripe) >= line->edges[0]
                          : stripe_holds(stripe, grid->focus[dim]);
        if (!meets)
            return false;
    }
    return true;
}

/* The blocks next to the focus make more cuts than a line keeps, so the rest are out of view. */
static void cut_round_piece(const Stripe *stripes, SelectOp op, void *data)
{
    (void)op;
    Grid *grid = data;
    if (!is_in_view(grid, stripes))
        return;
    for (size_t dim = 0; dim < grid->dims; dim++) {
        Stripe stripe = stripes[dim];
        int64_t nearest = CLAMP((grid->focus[dim] - stripe.start) / stripe.stride, 0, stripe.count);
        int64_t end = MIN(nearest + GRID_COLUMNS, stripe.count);
        for (int64_t i = MAX(nearest - GRID_COLUMNS, 0); i < end; i++) {
            grid_cut_at(grid, dim, stripe.start + i * stripe.stride);
            grid_cut_at(grid, dim, stripe.start + i * stripe.stride + stripe.block);
        }
    }
}

void grid_cut_round(Grid *grid, const Space *space)
{
    visit_pieces(space, cut_round_piece, grid);
}

static uint32_t cells_held(const GridLine *line, const Stripe *stripes)
{
    uint32_t cells = 0;
    for (int i = 0; i < line->cells; i++)
        if (line->dim == SIZE_MAX || stripe_holds(stripes[line->dim], line->edges[i]))
            cells |= 1U << i;
    return cells;
}

static uint32_t combine(uint32_t before, SelectOp op, uint32_t piece)
{
    switch (op) {
    case OP_AND:
        return before & piece;
    case OP_XOR:
        return before ^ piece;
    case OP_NOT_B:
        return before & ~piece;
    case OP_NOT_A:
        return piece & ~before;
    default:
        return before | piece;
    }
}

typedef struct {
    const Grid *grid;
    Cover cover;
} Painting;

static void paint_piece(const Stripe *stripes, SelectOp op, void *data)
{
    Painting *painting = data;
    const Grid *grid = painting->grid;
    bool is_seen = is_in_view(grid, stripes);
    if (!is_seen && op == OP_OR)
        return;
    uint32_t columns = is_seen ? cells_held(&grid->across, stripes) : 0;
    uint32_t rows = is_seen ? cells_held(&grid->down, stripes) : 0;
    for (int row = 0; row < grid->down.cells; row++)
        painting->cover.rows[row] =
            combine(painting->cover.rows[row], op, rows >> row & 1 ? columns : 0);
}

Cover grid_cover(const Grid *grid, const Space *space)
{
    Painting painting = {.grid = grid};
    visit_pieces(space, paint_piece, &painting);
    return painting.cover;
}
