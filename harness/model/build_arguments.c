/* Puts into words the arguments of a collective call on which the ranks must agree. */
#include <inttypes.h>

#include "model/builder.h"

enum { MAX_ARGUMENTS = 12 };

typedef struct {
    Model *model;
    Argument items[MAX_ARGUMENTS + 1];
    size_t count;
} Arguments;

#define NAME_IN(names, index) ((size_t)(index) < G_N_ELEMENTS(names) ? (names)[index] : "other")

const DatasetStorage *storage_of(const Event *event)
{
    Numbers stored = event_numbers(event, SLOT_PROPERTIES);
    const DatasetStorage *storage = (const DatasetStorage *)stored.at;
    size_t bytes = stored.count * sizeof(Word);
    if (bytes < sizeof *storage || bytes != storage_bytes(storage) ||
        storage->chunk_dims > TRACE_MAX_DIMS)
        return NULL;
    for (size_t dim = 0; dim < storage->chunk_dims; dim++)
        if ((int64_t)storage->numbers[dim] <= 0)
            return NULL;
    return storage;
}

const FileAccess *access_of(const Event *event)
{
    static const FileAccess defaults;
    Numbers stored = event_numbers(event, SLOT_PROPERTIES);
    return stored.count * sizeof(Word) == sizeof defaults ? (const FileAccess *)stored.at
                                                          : &defaults;
}

static void add(Arguments *arguments, const char *label, const char *value)
{
    if (value && value[0] && arguments->count < MAX_ARGUMENTS)
        arguments->items[arguments->count++] =
            (Argument){label, model_text(arguments->model, value)};
}

static void add_and_free(Arguments *arguments, const char *label, char *value)
{
    add(arguments, label, value);
    g_free(value);
}

static void add_extent(Arguments *arguments, const Extent *extent)
{
    if (extent->is_null) {
        add(arguments, "shape", "null");
        return;
    }
    add_and_free(arguments, "shape", describe_dims(extent->dims));
    add_and_free(arguments, "maximum shape", describe_dims(extent->limits));
}

static char *describe_filters(const DatasetStorage *storage)
{
    static const char *const names[] = {"none", "deflate", "shuffle",    "fletcher32",
                                        "szip", "nbit",    "scaleoffset"};
    GString *text = g_string_new(storage->filters > 0 ? "" : "none");
    for (size_t i = 0; i < storage->filters; i++) {
        const Word *filter = storage->numbers + storage->chunk_dims + 2 * i;
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", NAME_IN(names, filter[0]));
        if (filter[0] >= G_N_ELEMENTS(names))
            g_string_append_printf(text, " filter %" PRIu64, filter[0]);
        if (filter[1] > 0)
            g_string_append_printf(text, " (%" PRIu64 ")", filter[1]);
    }
    return g_string_free(text, FALSE);
}

static void add_storage(Arguments *arguments, const DatasetStorage *storage)
{
    static const char *const layouts[] = {"compact", "contiguous", "chunked", "virtual"};
    add(arguments, "layout", NAME_IN(layouts, storage->layout));
    if (storage->chunk_dims > 0)
        add_and_free(arguments, "chunk shape",
                     describe_dims((Numbers){storage->numbers, storage->chunk_dims}));
    add_and_free(arguments, "filter list", describe_filters(storage));
    if (storage->fill == FILL_NUMBER)
        add_and_free(arguments, "fill value", g_strdup_printf("%.17g", storage->fill_value));
    else
        add(arguments, "fill value", storage->fill == FILL_OTHER ? "set" : "not set");
}

static void add_access(Arguments *arguments, const Event *open)
{
    static const char *const modes[] = {"H5F_ACC_RDONLY", "H5F_ACC_RDWR", "H5F_ACC_TRUNC", "other",
                                        "H5F_ACC_EXCL"};
    const FileAccess *access = access_of(open);
    add(arguments, "access mode", NAME_IN(modes, event_word(open, SLOT_MODE)));
    add(arguments, "setting for collective metadata reads",
        access->collective_reads ? "on" : "off");
    if (!(open->info->flags & CREATES) && event_word(open, SLOT_MODE) == 0)
        return;
    add(arguments, "setting for collective metadata writes",
        access->collective_writes ? "on" : "off");
    add_and_free(arguments, "alignment",
                 access->alignment > 1
                     ? g_strdup_printf("%" PRIu64 " from %" PRIu64 " bytes", access->alignment,
                                       access->alignment_threshold)
                     : g_strdup("none"));
    add_and_free(arguments, "metadata block size",
                 g_strdup_printf("%" PRIu64, access->metadata_block));
    add_and_free(arguments, "lower format bound", g_strdup_printf("%d", access->oldest_format));
}

static const char *other_name(Builder *builder, const Event *event)
{
    const char *name = event_text(event, SLOT_OTHER_NAME);
    if (event_word(event, SLOT_OTHER_ID) == 0)
        return name;
    return path_below(builder, handle_find(builder, event_word(event, SLOT_OTHER_ID)), name);
}

const Argument *arguments_of(Builder *builder, const Event *event)
{
    Arguments arguments = {.model = builder->model};
    const Extent *extent = space_of(builder, event_word(event, SLOT_SPACE)).extent;
    add(&arguments, "datatype", event_text(event, SLOT_TYPE));
    if (extent)
        add_extent(&arguments, extent);
    if (event->info->effect == EFFECT_OPEN_FILE)
        add_access(&arguments, event);
    else if (storage_of(event))
        add_storage(&arguments, storage_of(event));
    const char *settings = event_text(event, SLOT_DATA);
    if (call_has_arg(event->heading.call, ARG_SETTINGS))
        add(&arguments, "creation property list", settings[0] ? settings : "the default");
    if (event_has(event, SLOT_NUMBERS))
        add_and_free(&arguments, "new extent", describe_dims(event_numbers(event, SLOT_NUMBERS)));
    if (event_has(event, SLOT_OTHER_NAME))
        add(&arguments, "other name", other_name(builder, event));
    if (arguments.count == 0)
        return NULL;
    return model_copy(builder->model, arguments.items, (arguments.count + 1) * sizeof(Argument));
}
