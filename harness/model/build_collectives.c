/* Lists each rank's collective HDF5 calls, with the arguments on which the ranks must agree. */
#include <string.h>

#include "model/builder.h"

enum { MAX_ARGUMENTS = 12 };

typedef struct {
    Model *model;
    Argument items[MAX_ARGUMENTS + 1];
    size_t count;
} Arguments;

Sequence *sequence_of(Builder *builder, const Group *group, const Sequence *opens,
                      unsigned position)
{
    Key key = {{(Word)group, (Word)opens, position}};
    Sequence *sequence = key_table_get(builder->sequences, key);
    if (sequence)
        return sequence;
    Model *model = builder->model;
    sequence = MODEL_NEW(model, Sequence);
    *sequence = (Sequence){group, model_allocate(model, (size_t)group->size * sizeof(GArray *)),
                           opens, position};
    for (int member = 0; member < group->size; member++)
        sequence->calls[member] = model_array(model, sizeof(CollectiveCall));
    key_table_set(builder->sequences, key, sequence);
    g_ptr_array_add(model->sequences, sequence);
    return sequence;
}

unsigned sequence_append(Builder *builder, const OpenFile *file, const char *object,
                         const Argument *arguments)
{
    GArray *calls = file->sequence->calls[file->member];
    CollectiveCall call = {builder_call(builder), file, object, arguments};
    g_array_append_val(calls, call);
    return calls->len - 1;
}

static void add(Arguments *arguments, const char *label, const char *value)
{
    if (value && value[0] && arguments->count < MAX_ARGUMENTS)
        arguments->items[arguments->count++] =
            (Argument){model_text(arguments->model, label), model_text(arguments->model, value)};
}

static void add_dims(Arguments *arguments, const char *label, Numbers dims)
{
    g_autofree char *text = describe_dims(dims);
    add(arguments, label, text);
}

static void add_extent(Arguments *arguments, const Extent *extent)
{
    if (extent->is_null) {
        add(arguments, "shape", "null");
        return;
    }
    add_dims(arguments, "shape", extent->dims);
    add_dims(arguments, "maximum shape", extent->limits);
}

static void add_properties(Arguments *arguments, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        char *equals = strchr(*line, '=');
        if (equals) {
            *equals = '\0';
            add(arguments, *line, equals + 1);
        }
    }
}

static const char *other_name(Builder *builder, const Event *event)
{
    const char *name = event_text(event, SLOT_OTHER_NAME);
    if (event_word(event, SLOT_OTHER_ID) == 0)
        return name;
    return path_below(builder, handle_find(builder, event_word(event, SLOT_OTHER_ID)), name);
}

static const Argument *arguments_of(Builder *builder, const Event *event)
{
    Arguments arguments = {.model = builder->model};
    const Extent *extent = space_of(builder, event_word(event, SLOT_SPACE)).extent;
    add(&arguments, "datatype", event_text(event, SLOT_TYPE));
    if (extent)
        add_extent(&arguments, extent);
    if (event_has(event, SLOT_CREATION))
        add_properties(&arguments, event_text(event, SLOT_CREATION));
    if (event_has(event, SLOT_NUMBERS))
        add_dims(&arguments, "new extent", event_numbers(event, SLOT_NUMBERS));
    if (event_has(event, SLOT_OTHER_NAME))
        add(&arguments, "other name", other_name(builder, event));
    if (arguments.count == 0)
        return NULL;
    return model_copy(builder->model, arguments.items, (arguments.count + 1) * sizeof(Argument));
}

/* Nothing changes a read-only file, so a lone flush or a refused creation there harms no rank. */
void note_collective_call(Builder *builder, const Event *event)
{
    const Handle *location = object_location(builder, event);
    if (!location || !location->file->sequence || !(location->file->mode & FILE_WRITABLE))
        return;
    /* Any object of the file will do for a flush. */
    const char *object = event->info->effect == EFFECT_FLUSH ? NULL : object_path(builder, event);
    sequence_append(builder, location->file, object, arguments_of(builder, event));
}
