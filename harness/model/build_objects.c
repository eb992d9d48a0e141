/* Names the objects in a file by their paths. An attribute is "path@name". An object reached by
 * index, address or reference has no path, and is never compared with another rank's. */
#include "model/builder.h"

const Handle *object_location(const Builder *builder, const Event *event)
{
    /* H5L_SAME_LOC, which is 0, stands for the call's other location. */
    int64_t id = event_word(event, SLOT_ID);
    const Handle *handle = handle_find(builder, id ? id : event_word(event, SLOT_OTHER_ID));
    return handle && handle->file ? handle : NULL;
}

/* HDF5 ignores "." and repeated slashes, and gives ".." no meaning of its own. */
const char *path_below(Builder *builder, const Handle *location, const char *name)
{
    if (name[0] != '/' && !(location && location->path))
        return NULL;
    g_autoptr(GString) path = g_string_new(name[0] == '/' ? "/" : location->path);
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    for (char **part = parts; *part; part++) {
        if (!**part || g_str_equal(*part, "."))
            continue;
        g_string_append(path, path->len > 1 ? "/" : "");
        g_string_append(path, *part);
    }
    return model_text(builder->model, path->str);
}

const char *object_path(Builder *builder, const Event *event)
{
    const Handle *location = object_location(builder, event);
    Effect effect = event->info->effect;
    bool opens = effect == EFFECT_OPEN_OBJECT || effect == EFFECT_OPEN_DATASET ||
                 effect == EFFECT_COMMIT_TYPE;
    if (!location || (opens && !event_has(event, SLOT_NAME)) ||
        (effect == EFFECT_OPEN_ATTRIBUTE && !event_has(event, SLOT_ATTRIBUTE)))
        return NULL;
    const char *path = event_has(event, SLOT_NAME)
                           ? path_below(builder, location, event_text(event, SLOT_NAME))
                           : location->path;
    if (!path || !event_has(event, SLOT_ATTRIBUTE))
        return path;
    g_autofree char *attribute = g_strconcat(path, "@", event_text(event, SLOT_ATTRIBUTE), NULL);
    return model_text(builder->model, attribute);
}

static Handle *open_as(Builder *builder, const Event *event, int64_t id)
{
    const Handle *location = object_location(builder, event);
    if (!location || !event_succeeded(event))
        return NULL;
    const char *path = object_path(builder, event);
    Handle *handle = handle_open(builder, id, HANDLE_OBJECT, location->file);
    handle->path = path;
    return handle;
}

Handle *object_open(Builder *builder, const Event *event)
{
    return open_as(builder, event, event->result);
}

void on_open_object(Builder *builder, const Event *event)
{
    object_open(builder, event);
}

/* Committing turns the datatype's own identifier into an open object of the file. */
void on_commit_type(Builder *builder, const Event *event)
{
    open_as(builder, event, event_word(event, SLOT_OTHER_ID));
}

/* A path that is unlinked may come to mean another dataset. If it is not a dataset's own path, it
 * may be a group's, with any of them below it. */
void on_unlink(Builder *builder, const Event *event)
{
    const Handle *location = object_location(builder, event);
    if (!location || !event_succeeded(event))
        return;
    OpenFile *file = location->file;
    file->unlinks++;
    if (file->datasets && !g_hash_table_remove(file->datasets, object_path(builder, event)))
        g_hash_table_remove_all(file->datasets);
}
