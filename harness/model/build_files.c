/* Opens of files. One that makes an MPI collective call inside is shared by that call's ranks. */
#include "model/builder.h"

enum { ACCESS_READ_WRITE = 0x1, ACCESS_SWMR = 0x20 | 0x40 }; /* H5F_ACC_ flags */

static unsigned mode_of(const Event *open, const FileAccess *access)
{
    int64_t flags = event_word(open, SLOT_MODE);
    bool writes = open->info->flags & CREATES || flags & ACCESS_READ_WRITE;
    return (writes && !access->is_in_memory ? FILE_WRITABLE : 0) |
           (flags & ACCESS_SWMR ? FILE_SWMR : 0) |
           (access->closes_objects ? FILE_CLOSES_OBJECTS : 0);
}

void on_open_file(Builder *builder, const Event *event)
{
    OpenFile *file = MODEL_NEW(builder->model, OpenFile);
    file->open = builder_call(builder);
    file->name = model_text(builder->model, event_text(event, SLOT_NAME));
    file->failure = builder->thread->failure;
    file->access = access_of(event);
    file->mode = mode_of(event, file->access);
    g_ptr_array_add(builder->model->files, file);
    builder->thread->open_arguments = arguments_of(builder, event);
    builder->thread->opening = file;
    if (event_succeeded(event))
        handle_open(builder, event->result, HANDLE_FILE, file)->path =
            model_text(builder->model, "/");
}

void file_learn_group(Builder *builder, GroupView *view)
{
    OpenFile *file = builder->thread->opening;
    if (!file || file->sequence)
        return;
    file->group_view = view;
    file->member = view->member;
    Sequence *opens = sequence_of(builder, view->group, NULL, 0);
    file->sequence = opens;
    unsigned position = sequence_append(builder, file, file->name, builder->thread->open_arguments);
    file->sequence = sequence_of(builder, view->group, opens, position);
}

void on_file_identity(Builder *builder, const Event *event)
{
    OpenFile *file = builder->thread->opening;
    const char *path = event_text(event, SLOT_NAME);
    if (!file)
        return;
    file->sought = path[0] == '/' ? model_text(builder->model, path) : NULL;
    file->path = event_word(event, SLOT_MODE) == FILE_IS_MISSING ? NULL : file->sought;
    file->born = (Word)event_word(event, SLOT_OTHER_ID);
    file->inode = (Word)event_word(event, SLOT_ID);
    file->size = (Word)event_word(event, SLOT_BYTES);
    file->held_from = event_word(event, SLOT_TIME);
}

void on_flush(Builder *builder, const Event *event)
{
    const Handle *location = object_location(builder, event);
    if (location && event_succeeded(event))
        location->file->flushes++;
}

void on_set_atomicity(Builder *builder, const Event *event)
{
    const Handle *location = object_location(builder, event);
    if (location && event_succeeded(event))
        location->file->is_atomic |= event_word(event, SLOT_MODE) != 0;
}

/* H5Iget_file_id may hand out an identifier that is already open, with one more reference. */
void on_alias_file(Builder *builder, const Event *event)
{
    const Handle *source = object_location(builder, event);
    if (!source || !event_succeeded(event))
        return;
    Handle *existing = handle_find(builder, event->result);
    if (existing)
        existing->references++;
    else
        handle_open(builder, event->result, HANDLE_FILE, source->file)->path =
            model_text(builder->model, "/");
}
