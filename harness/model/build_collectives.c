/* Lists each rank's collective HDF5 calls. */
#include "model/builder.h"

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
    CollectiveCall call = {
        .call = builder_call(builder), .file = file, .object = object, .arguments = arguments};
    call.may_have_alias =
        file->aliases && !call_creates(call.call) && g_hash_table_contains(file->aliases, object);
    g_array_append_val(calls, call);
    return calls->len - 1;
}

static void note_alias(Builder *builder, OpenFile *file, const char *path)
{
    if (!file->aliases)
        file->aliases = model_keep_table(builder->model, g_hash_table_new(NULL, NULL));
    g_hash_table_add(file->aliases, (void *)path);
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
    builder->thread->changed = location->file;
    if (event_has(event, SLOT_OTHER_NAME) && object)
        note_alias(builder, location->file, object);
}

void on_attribute_value(Builder *builder, const Event *event)
{
    const OpenFile *file = builder->thread->changed;
    if (!file)
        return;
    GArray *calls = file->sequence->calls[file->member];
    CollectiveCall *write = &g_array_index(calls, CollectiveCall, calls->len - 1);
    write->value_type = (uint32_t)event_word(event, SLOT_MODE);
    write->value = (uint32_t)event_word(event, SLOT_ID);
}

/* Under collective metadata reads a lookup is collective, whether or not it finds what it needs in
 * the cache this time. */
void note_lookup(Builder *builder, const Event *event)
{
    const Handle *location = object_location(builder, event);
    if (!location)
        return;
    OpenFile *file = location->file;
    Lookup lookup = {builder_call(builder), object_path(builder, event)};
    if (!file->lookups)
        file->lookups = model_array(builder->model, sizeof(Lookup));
    g_array_append_val(file->lookups, lookup);
    if (file->sequence && file->access->collective_reads)
        sequence_append(builder, file, lookup.object, NULL);
    else if (file->sequence)
        builder->thread->looked_into = file;
}

/* H5Pset_fapl_mpio duplicates its communicator. Ranks may reuse a list for a different number of
 * files, so the call joins the opens of its group only if it never returned. */
static void note_stuck_access_list(Builder *builder, const GroupView *view)
{
    OpenFile *stand_in = MODEL_NEW(builder->model, OpenFile);
    *stand_in = (OpenFile){.open = builder_call(builder),
                           .sequence = sequence_of(builder, view->group, NULL, 0),
                           .member = view->member};
    sequence_append(builder, stand_in, NULL, NULL);
}

/* A lookup that communicates is collective too: its own property list asked for that, or the open
 * of a dataset has to allocate it. */
void note_inner_meeting(Builder *builder, const GroupView *view)
{
    Thread *thread = builder->thread;
    const OpenFile *file = g_steal_pointer(&thread->looked_into);
    if (file)
        sequence_append(builder, file,
                        g_array_index(file->lookups, Lookup, file->lookups->len - 1).object, NULL);
    if (call_effect(&thread->call) == EFFECT_USE_MPIO && thread->call.state == RECORD_OPEN &&
        thread->call.first_step == thread->call.last_step)
        note_stuck_access_list(builder, view);
}
