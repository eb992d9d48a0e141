/* Opens of files. One that makes an MPI collective call inside is shared by that call's ranks. */
#include "model/builder.h"

void on_open_file(Builder *builder, const Event *event)
{
    OpenFile *file = MODEL_NEW(builder->model, OpenFile);
    file->open = builder_call(builder);
    file->name = model_text(builder->model, event_text(event, SLOT_NAME));
    g_ptr_array_add(builder->model->files, file);
    builder->thread->opening = file;
    if (event_succeeded(event))
        handle_open(builder, event->record->result, HANDLE_FILE, file)->path =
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
    unsigned position = sequence_append(builder, file, file->name, NULL);
    file->sequence = sequence_of(builder, view->group, opens, position);
}

void on_file_identity(Builder *builder, const Event *event)
{
    OpenFile *file = builder->thread->opening;
    const char *path = event_text(event, SLOT_NAME);
    if (!file)
        return;
    file->path = path[0] ? model_text(builder->model, path) : NULL;
    file->inode = (Word)event_word(event, SLOT_ID);
    file->mode = (unsigned)event_word(event, SLOT_MODE);
}

/* H5Iget_file_id may hand out an identifier that is already open, with one more reference. */
void on_alias_file(Builder *builder, const Event *event)
{
    const Handle *source = object_location(builder, event);
    if (!source || !event_succeeded(event))
        return;
    Handle *existing = handle_find(builder, event->record->result);
    if (existing)
        existing->references++;
    else
        handle_open(builder, event->record->result, HANDLE_FILE, source->file)->path =
            model_text(builder->model, "/");
}
