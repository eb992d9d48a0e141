/* Figures of selections and of lanes, from models that are put together by hand. */
#include "rules/figure_lanes.h"
#include "rules/figure_scene.h"
#include "tests/suites.h"
#include "tests/unit/twin_space.h"

enum { ROUNDS = 300, MOST_DIMS = 3, MOST_RANKS = 4 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Figure, figure_free)

static const struct {
    Record record;
    Heading heading;
} full_write = {{.state = RECORD_SUCCEEDED}, {.call = CALL_H5Dwrite}};
static const Space unknown_space = {.selection = &selection_unknown};
static const Sequence shared_sequence;
static const OpenFile shared_file = {.sequence = (Sequence *)&shared_sequence};

static Numbers keep(Model *model, const Word *numbers, size_t count)
{
    return (Numbers){model_copy(model, numbers, count * sizeof *numbers), count};
}

static Transfer *add_write(Model *model, int rank, const Extent *extent)
{
    Call made = call_of(&full_write.record, rank, 0);
    Call *call = model_copy(model, &made, sizeof made);
    Dataset *dataset = MODEL_NEW(model, Dataset);
    *dataset = (Dataset){.file = &shared_file, .path = "/grid", .extent = extent};
    Transfer *write = MODEL_NEW(model, Transfer);
    *write = (Transfer){.call = call,
                        .dataset = dataset,
                        .extent = extent,
                        .file = {.extent = extent, .selection = &selection_none},
                        .memory = &unknown_space,
                        .is_write = true};
    g_ptr_array_add(model->transfers, write);
    return write;
}

static void select_in(Model *model, Transfer *write, SelectKind kind, SelectOp op, Numbers numbers)
{
    Selection *link = MODEL_NEW(model, Selection);
    *link = (Selection){.kind = (uint8_t)kind,
                        .op = (uint8_t)op,
                        .count = (uint32_t)numbers.count,
                        .numbers = keep(model, numbers.at, numbers.count).at};
    if (kind == SELECT_SLAB)
        *link = slab_link(op, link->numbers, numbers.count / 4);
    write->file.selection = selection_apply(write->file.selection, link);
}

static Figure *draw(const Model *model, Scene *scene)
{
    g_autoptr(GPtrArray) transfers = g_ptr_array_new();
    int64_t work = INT64_MAX;
    scene->transfers = transfers;
    ck_assert(scene_set(scene, model, &work));
    Figure *figure = draw_selections(scene);
    scene->transfers = NULL;
    ck_assert(figure_is_sound(figure));
    return figure;
}

/* "label detail; ..." for the tiles of a kind. */
static const char *tiles_of(const Figure *figure, TileKind kind)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < figure->tiles->len; i++) {
        const Tile *tile = &g_array_index(figure->tiles, Tile, i);
        if (tile->kind == kind)
            g_string_append_printf(text, "%s %s; ", tile->label, path_or(tile->detail, "-"));
    }
    return g_intern_string(text->str);
}

static Word pick(GRand *random, int low, int high)
{
    return (Word)g_rand_int_range(random, low, high + 1);
}

static void select_at_random(Model *model, Transfer *write, GRand *random)
{
    Numbers dims = write->extent->dims;
    bool is_points = pick(random, 0, 3) == 0;
    for (Word link = 0, links = pick(random, 1, 4); link < links; link++) {
        Word numbers[4 * MOST_DIMS] = {0};
        for (size_t dim = 0; dim < dims.count; dim++)
            for (size_t i = 0; i < 4; i++)
                numbers[i * dims.count + dim] = pick(random, 0, (int)dims.at[dim]);
        for (size_t dim = 0; dim < dims.count && !is_points; dim++) {
            numbers[dim] /= 2;
            numbers[3 * dims.count + dim] = pick(random, 1, 3);
            numbers[dims.count + dim] = numbers[3 * dims.count + dim] + pick(random, 0, 2);
        }
        SelectOp op = is_points ? OP_APPEND : (SelectOp)pick(random, OP_OR, OP_NOT_A);
        select_in(model, write, is_points ? SELECT_POINTS : SELECT_SLAB, link == 0 ? OP_SET : op,
                  (Numbers){numbers, 4 * dims.count});
    }
}

static bool link_holds(const Selection *link, const int64_t *element, size_t dims)
{
    const int64_t *at = (const int64_t *)link->numbers;
    size_t matches = 0;
    for (size_t i = 0; link->kind == SELECT_POINTS && i < link->count; i += dims)
        matches += memcmp(at + i, element, dims * sizeof *at) == 0 ? dims : 0;
    for (size_t dim = 0; link->kind == SELECT_SLAB && dim < dims; dim++)
        for (int64_t block = 0; block < at[2 * dims + dim]; block++) {
            int64_t into = element[dim] - at[dim] - block * at[dims + dim];
            matches += into >= 0 && into < at[3 * dims + dim];
        }
    return matches >= dims;
}

static bool is_selected(const Space *space, const int64_t *element)
{
    g_autoptr(GPtrArray) links = selection_links(space->selection);
    bool a = false;
    for (unsigned i = 0; i < links->len; i++) {
        const Selection *link = links->pdata[i];
        bool b = link_holds(link, element, space->extent->dims.count);
        const bool outcomes[] = {b, a || b, a && b, a != b, a && !b, b && !a, a || b};
        a = outcomes[link->op];
    }
    return a;
}

static const Tile *tile_at(const Figure *figure, int64_t x, int64_t y)
{
    for (unsigned i = 0; i < figure->tiles->len; i++) {
        const Tile *tile = &g_array_index(figure->tiles, Tile, i);
        if (x >= axis_edge(&figure->across, tile->column) &&
            x < axis_edge(&figure->across, tile->column + tile->columns) &&
            y >= axis_edge(&figure->down, tile->row) &&
            y < axis_edge(&figure->down, tile->row + tile->rows))
            return tile;
    }
    return NULL;
}

static bool is_drawn_right(const Model *model, const Scene *scene, const Figure *figure, int64_t x,
                           int64_t y)
{
    const Grid *grid = &scene->grid;
    int64_t element[MOST_DIMS] = {0};
    bool is_outside = false;
    for (size_t dim = 0; dim < grid->dims; dim++) {
        element[dim] = dim == grid->across.dim ? x : dim == grid->down.dim ? y : grid->focus[dim];
        is_outside |= (Word)element[dim] >= scene->transfer->extent->dims.at[dim];
    }
    g_autoptr(Ranks) owners = ranks_new();
    for (unsigned i = 0; i < model->transfers->len; i++)
        if (is_selected(&((const Transfer *)model->transfers->pdata[i])->file, element))
            ranks_add(owners, (int)i);
    const Tile *tile = tile_at(figure, x, y);
    g_autofree char *label = ranks_text(owners);
    TileKind kind = is_outside ? TILE_EXCESS : owners->len > 1 ? TILE_OVERLAP : TILE_SELECTED;
    return tile ? tile->kind == kind && g_str_equal(tile->label, label) : owners->len == 0;
}

static Model *model_with_transfers(void)
{
    Model *model = model_new();
    model->transfers = model_pointers(model);
    return model;
}

START_TEST(every_element_in_view_has_its_owners)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(Model) model = model_with_transfers();
        Word dims[] = {pick(random, 1, 40), pick(random, 1, 20), pick(random, 1, 4)};
        Extent extent = {.dims = {dims, pick(random, 1, MOST_DIMS)}};
        for (int rank = 0; rank < MOST_RANKS; rank++)
            select_at_random(model, add_write(model, rank, &extent), random);
        Scene scene = {.transfer = model->transfers->pdata[0],
                       .other_transfer = model->transfers->pdata[1]};
        g_autoptr(Figure) figure = draw(model, &scene);
        const GridLine *across = &scene.grid.across;
        const GridLine *down = &scene.grid.down;
        bool is_right = scene.grid.focus[across->dim] >= across->edges[0] &&
                        scene.grid.focus[across->dim] < across->edges[across->cells];
        for (int64_t y = down->edges[0]; y < down->edges[down->cells]; y++)
            for (int64_t x = across->edges[0]; x < across->edges[across->cells]; x++)
                is_right &= is_drawn_right(model, &scene, figure, x, y);
        ck_assert_msg(is_right, "round %d", round);
    }
}
END_TEST

START_TEST(one_missing_row_among_a_thousand_ranks_is_marked)
{
    g_autoptr(Model) model = model_with_transfers();
    Extent extent = {.dims = {(Word[]){1000000, 64}, 2}};
    for (Word rank = 0; rank < 1000; rank++)
        select_in(model, add_write(model, (int)rank, &extent), SELECT_SLAB, OP_SET,
                  (Numbers){(Word[]){1000 * rank, 0, 1, 1, 1, 1, 1000 - (rank == 617), 64}, 8});
    Scene scene = {.transfer = model->transfers->pdata[0], .element = (int64_t[]){617999, 0}};
    g_autoptr(Figure) figure = draw(model, &scene);
    ck_assert_str_eq(tiles_of(figure, TILE_GAP), "no rank [617999, 0..63]; ");
    ck_assert_uint_le(figure->tiles->len, GRID_ROWS);
    ck_assert_str_eq(figure->remarks->pdata[1], "ranks 0-616, 618-999 write 1000 x 64 elements");
    ck_assert_str_eq(figure->remarks->pdata[2], "rank 617 writes 999 x 64 elements");
}
END_TEST

START_TEST(a_slab_of_countless_blocks_is_not_expanded)
{
    const Word blocks = UINT64_C(1) << 50;
    g_autoptr(Model) model = model_with_transfers();
    Extent extent = {.dims = {(Word[]){4 * blocks - 3}, 1}};
    select_in(model, add_write(model, 0, &extent), SELECT_SLAB, OP_SET,
              (Numbers){(Word[]){0, 4, blocks, 2}, 4});
    Scene scene = {.transfer = model->transfers->pdata[0]};
    g_autoptr(Figure) figure = draw(model, &scene);
    ck_assert_str_eq(tiles_of(figure, TILE_EXCESS), "rank 0 [4503599627370493]; ");
}
END_TEST

START_TEST(one_stray_point_of_many_is_marked)
{
    enum { POINTS = 100000 };
    g_autoptr(Model) model = model_with_transfers();
    Extent extent = {.dims = {(Word[]){POINTS, 9, 5}, 3}};
    Word *points = model_allocate(model, sizeof(Word[POINTS][3]));
    for (Word i = 0; i < POINTS; i++)
        memcpy(points + 3 * i, (Word[]){i, i % 9, i == 4321 ? 5 : i % 5}, sizeof(Word[3]));
    select_in(model, add_write(model, 0, &extent), SELECT_POINTS, OP_SET,
              (Numbers){points, (size_t)3 * POINTS});
    Scene scene = {.transfer = model->transfers->pdata[0]};
    g_autoptr(Figure) figure = draw(model, &scene);
    ck_assert_str_eq(tiles_of(figure, TILE_EXCESS), "rank 0 [4321, 1, 5]; ");
}
END_TEST

static const struct {
    DivergenceKind kind;
    const char *lanes, *absent;
} partings[] = {
    {DIVERGENCE_SKIP, "rank 0 -; ranks 1-999 -; ", "skipped -; "},
    {DIVERGENCE_ARGUMENT,
     "rank 0 -; rank 1 -; rank 2 -; rank 3 -; rank 4 -; rank 5 -; ranks 6-999 -; ",
     "994 other variants -; "},
};

START_TEST(a_thousand_ranks_take_few_lanes)
{
    enum { SIZE = 1000 };
    g_autoptr(Model) model = model_new();
    model->size = SIZE;
    Group group = {SIZE, model_allocate(model, sizeof(int[SIZE]))};
    Sequence sequence = {.group = &group, .calls = model_allocate(model, sizeof(GArray *[SIZE]))};
    Call call = call_of(&full_write.record, 0, 0);
    for (int rank = 0; rank < SIZE; rank++) {
        group.world_ranks[rank] = rank;
        int name = partings[_i].kind == DIVERGENCE_SKIP ? MIN(rank, 1) : rank;
        CollectiveCall entry = {
            .call = &call, .file = &shared_file, .object = intern_printf("/%d", name)};
        sequence.calls[rank] = model_array(model, sizeof entry);
        CollectiveCall nameless = {.call = &call, .file = &shared_file};
        g_array_append_val(sequence.calls[rank], entry);
        g_array_append_val(sequence.calls[rank], nameless);
    }
    Divergence divergence = {.kind = partings[_i].kind, .sequence = &sequence};
    divergence.call = divergence_entry(&divergence, 0);
    divergence.other = divergence_entry(&divergence, 1);
    g_autoptr(Figure) figure = draw_lanes(&(Diagnosis){.model = model}, &divergence);
    ck_assert(figure_is_sound(figure));
    ck_assert_str_eq(tiles_of(figure, TILE_RANKS), partings[_i].lanes);
    ck_assert_str_eq(tiles_of(figure, TILE_ABSENT), partings[_i].absent);
}
END_TEST

SUITE("figure")
{
    tcase_add_test(tests, every_element_in_view_has_its_owners);
    tcase_add_test(tests, one_missing_row_among_a_thousand_ranks_is_marked);
    tcase_add_test(tests, a_slab_of_countless_blocks_is_not_expanded);
    tcase_add_test(tests, one_stray_point_of_many_is_marked);
    ADD_TABLE(tests, a_thousand_ranks_take_few_lanes, partings);
}
