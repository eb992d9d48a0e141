/* Dataspaces. A call sets the selection, and the fact that follows it the extent. */
#include "model/builder.h"

Space space_of(const Builder *builder, int64_t id)
{
    const Handle *handle = handle_find(builder, id);
    return handle && handle->kind == HANDLE_SPACE ? handle->space
                                                  : (Space){.selection = &selection_unknown};
}

/* The space that a successful call changes. One that was made out of our sight starts unknown. */
static Space *changed_space(Builder *builder, const Event *event)
{
    int64_t id = event_word(event, SLOT_SPACE);
    Handle *handle = handle_find(builder, id);
    if (!handle) {
        handle = handle_open(builder, id, HANDLE_SPACE, NULL);
        handle->space.selection = &selection_unknown;
    }
    return &handle->space;
}

void on_new_space(Builder *builder, const Event *event)
{
    if (!event_succeeded(event))
        return;
    Space space = {.selection = &selection_all};
    if (event->info->effect == EFFECT_COPY_SPACE)
        space = space_of(builder, event_word(event, SLOT_SPACE));
    const Handle *source = object_location(builder, event);
    builder->thread->space_source = source ? source->dataset : NULL;
    handle_open(builder, event->result, HANDLE_SPACE, NULL)->space = space;
}

static const Word *offset_of(const Space *space, const Event *event)
{
    Numbers offset = event_numbers(event, SLOT_NUMBERS);
    return space->extent && offset.count == space->extent->dims.count ? offset.at : NULL;
}

/* Others may share the extent, so the space gets a copy. */
static void set_offset(Builder *builder, Space *space, const Word *offset)
{
    if (!space->extent || space->extent->offset == offset)
        return;
    Extent *extent = model_copy(builder->model, space->extent, sizeof(Extent));
    extent->offset = offset;
    space->extent = extent;
}

void on_change_space(Builder *builder, const Event *event)
{
    if (!event_succeeded(event))
        return;
    Space *space = changed_space(builder, event);
    switch (event->info->effect) {
    case EFFECT_SELECT_ALL:
        space->selection = &selection_all;
        break;
    case EFFECT_SELECT_NONE:
        space->selection = &selection_none;
        break;
    case EFFECT_SELECT_OFFSET:
        set_offset(builder, space, offset_of(space, event));
        break;
    case EFFECT_COPY_SELECTION: {
        Space source = space_of(builder, event_word(event, SLOT_OTHER_ID));
        bool has_same_dims = source.extent && space->extent &&
                             source.extent->dims.count == space->extent->dims.count;
        space->selection = has_same_dims ? source.selection : &selection_unknown;
        set_offset(builder, space, has_same_dims ? source.extent->offset : NULL);
        break;
    }
    case EFFECT_RESHAPE_SPACE: /* keeps the selection, but not the offset */
        *space = (Space){.selection = space->selection};
        break;
    default:
        *space = (Space){.selection = &selection_unknown};
    }
}

/* A copy already has its source's extent, and with it the source's history. */
void on_space_extent(Builder *builder, const Event *event)
{
    Space *space = changed_space(builder, event);
    if (space->extent)
        return;
    Extent *extent = MODEL_NEW(builder->model, Extent);
    *extent = (Extent){.dims = event_numbers(event, SLOT_NUMBERS),
                       .limits = event_numbers(event, SLOT_LIMITS),
                       .is_null = event_word(event, SLOT_MODE) == SPACE_NULL,
                       .origin = builder_call(builder)};
    space->extent = extent;

    /* The dataset may have grown under another name, or in another open of the file. */
    Dataset *dataset = builder->thread->space_source;
    if (dataset && dataset->extent)
        dataset_learn_extent(builder, dataset, extent->dims);
}

/* The H5Scombine calls leave their first operand alone, and return a copy. */
static Space *selected_space(Builder *builder, const Event *event)
{
    Space *operand = changed_space(builder, event);
    if (!(event->info->flags & GIVES_ID))
        return operand;
    Space copy = *operand;
    Space *result = &handle_open(builder, event->result, HANDLE_SPACE, NULL)->space;
    *result = copy;
    return result;
}

/* One that HDF5 does not have is none that a selection can follow. */
static uint8_t operator_of(const Event *event)
{
    return (uint8_t)MIN((Word)event_word(event, SLOT_MODE), UINT8_MAX);
}

/* A second operand that is a union of hyperslabs can be OR-ed or subtracted one at a time. */
void on_combine(Builder *builder, const Event *event)
{
    if (!event_succeeded(event))
        return;
    uint8_t op = operator_of(event);
    const Selection *operand = space_of(builder, event_word(event, SLOT_OTHER_ID)).selection;
    Space *space = selected_space(builder, event);
    bool can_follow = !operand->previous || op == OP_OR || op == OP_NOT_B;
    for (; operand && can_follow; operand = operand->previous) {
        Selection *link = MODEL_NEW(builder->model, Selection);
        *link = *operand;
        link->op = op;
        link->previous = NULL;
        link->record = event->record;
        can_follow = operand->kind == SELECT_SLAB && operand->op <= OP_OR;
        if (can_follow)
            space->selection = selection_apply(space->selection, link);
    }
    if (!can_follow)
        space->selection = &selection_unknown;
}

void on_select(Builder *builder, const Event *event)
{
    if (!event_succeeded(event))
        return;
    bool is_points = event->info->effect == EFFECT_SELECT_POINTS;
    Numbers numbers = event_numbers(event, SLOT_NUMBERS);
    Numbers shape = event_numbers(event, SLOT_SHAPE);
    Selection *link = MODEL_NEW(builder->model, Selection);
    *link = (Selection){.kind = is_points ? SELECT_POINTS : SELECT_SLAB,
                        .op = operator_of(event),
                        .count = (uint32_t)numbers.count,
                        .numbers = numbers.at,
                        .shape = shape.at,
                        .record = event->record};
    Space *space = selected_space(builder, event);
    bool is_whole = link->count == numbers.count && (is_points || shape.count == 3 * numbers.count);
    space->selection = is_whole ? selection_apply(space->selection, link) : &selection_unknown;
}
