/* Lists the HDF5 calls that failed, with what is needed to tell an accident from a probe. */
#include "model/builder.h"

static bool opens_something(const Event *event)
{
    Effect effect = event->info->effect;
    return effect == EFFECT_OPEN_FILE || effect == EFFECT_OPEN_OBJECT ||
           effect == EFFECT_OPEN_DATASET || effect == EFFECT_OPEN_ATTRIBUTE ||
           effect == EFFECT_COMMIT_TYPE;
}

static const char *target_of(Builder *builder, const Event *event)
{
    if (event->info->effect == EFFECT_OPEN_FILE)
        return model_text(builder->model, event_text(event, SLOT_NAME));
    const Handle *location = object_location(builder, event);
    bool is_file_itself = location && location->kind == HANDLE_FILE &&
                          !event_has(event, SLOT_NAME) && !event_has(event, SLOT_ATTRIBUTE);
    return is_file_itself ? NULL : object_path(builder, event);
}

static const OpenFile *file_of(const Builder *builder, const Event *event)
{
    const Handle *location = object_location(builder, event);
    return location ? location->file : NULL;
}

static bool has_invalid_id(const Event *event)
{
    return event_word(event, SLOT_ID) < 0 || event_word(event, SLOT_SPACE) < 0 ||
           event_word(event, SLOT_MEMORY_SPACE) < 0 || event_word(event, SLOT_DXPL) < 0;
}

/* Clean-up code often closes identifiers that were never opened, which loses nothing. */
static bool loses_data(const Event *event, const OpenFile *file)
{
    Effect effect = event->info->effect;
    return effect == EFFECT_WRITE || effect == EFFECT_SET_EXTENT ||
           effect == EFFECT_WRITE_ATTRIBUTE ||
           (file && (effect == EFFECT_CLOSE || effect == EFFECT_FLUSH));
}

static void note_failure(Builder *builder, const Event *event)
{
    Failure *failure = MODEL_NEW(builder->model, Failure);
    const OpenFile *file = file_of(builder, event);
    *failure = (Failure){.call = builder_call(builder),
                         .file = file,
                         .object = target_of(builder, event),
                         .reason = "",
                         .had_invalid_id = has_invalid_id(event),
                         .loses_data = loses_data(event, file)};
    g_ptr_array_add(builder->model->failures, failure);
    builder->thread->failure = failure;
    /* A program that goes on to use the result was not just trying. */
    if (failure->had_invalid_id && event->info->effect != EFFECT_CLOSE)
        g_hash_table_remove_all(builder->unrecovered);
    if (failure->object && opens_something(event))
        g_ptr_array_add(
            key_table_bucket(builder->unrecovered, (Key){{(Word)file, (Word)failure->object}}),
            failure);
}

/* "Open it, or else create it", and trying again, are ordinary ways to use HDF5. */
static void mark_recovered(const GPtrArray *failures)
{
    for (unsigned i = 0; failures && i < failures->len; i++)
        ((Failure *)failures->pdata[i])->was_recovered = true;
}

void assume_recovery(Builder *builder)
{
    g_autoptr(GList) lists = g_hash_table_get_values(builder->unrecovered);
    for (const GList *list = lists; list; list = list->next)
        mark_recovered(list->data);
}

static void note_recovery(Builder *builder, const Event *event)
{
    Key key = {{(Word)file_of(builder, event), (Word)target_of(builder, event)}};
    mark_recovered(key_table_get(builder->unrecovered, key));
    g_hash_table_remove(builder->unrecovered, &key);
}

void note_outcome(Builder *builder, const Event *event)
{
    if (event_succeeded(event) &&
        (call_is_transfer(event->heading.call) || event->info->flags & CREATES))
        builder->rank->last_work = event->record;
    if (event->record->state == RECORD_FAILED)
        note_failure(builder, event);
    else if (event_succeeded(event) && opens_something(event) &&
             g_hash_table_size(builder->unrecovered) > 0)
        note_recovery(builder, event);
}

void on_error_text(Builder *builder, const Event *event)
{
    Failure *failure = builder->thread->failure;
    if (failure) {
        g_autofree char *reason = g_strdup(event_text(event, SLOT_NAME));
        failure->reason = model_text(builder->model, g_strchomp(g_strdelimit(reason, "\n", ' ')));
        failure->was_printed = event_word(event, SLOT_MODE);
    }
}
