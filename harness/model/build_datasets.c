/* Datasets, their extents, and the transfers on them. */
#include "model/builder.h"

enum { H5_SPACE_ALL = 0, H5_MPIO_COLLECTIVE = 1 };

/* All handles to one path share a Dataset, as they share the extent inside HDF5. */
static Dataset *dataset_of(Builder *builder, Handle *handle)
{
    OpenFile *file = handle->file;
    if (!file->datasets)
        file->datasets = model_keep_table(builder->model, g_hash_table_new(NULL, NULL));
    if (!handle->dataset && handle->path)
        handle->dataset = g_hash_table_lookup(file->datasets, handle->path);
    if (!handle->dataset) {
        handle->dataset = MODEL_NEW(builder->model, Dataset);
        *handle->dataset = (Dataset){.file = file, .path = handle->path, .era = file->unlinks};
        if (handle->path)
            g_hash_table_insert(file->datasets, (void *)handle->path, handle->dataset);
    }
    return handle->dataset;
}

void on_open_dataset(Builder *builder, const Event *event)
{
    Handle *handle = object_open(builder, event);
    if (handle)
        dataset_of(builder, handle);
}

void dataset_learn_extent(Builder *builder, Dataset *dataset, Numbers dims)
{
    if (dataset->extent && numbers_equal(dataset->extent->dims, dims))
        return;
    Extent *extent = MODEL_NEW(builder->model, Extent);
    *extent = (Extent){.dims = dims, .origin = builder_call(builder), .previous = dataset->extent};
    dataset->extent = extent;
}

void on_dataset_extent(Builder *builder, const Event *event)
{
    Handle *handle = handle_find(builder, event_word(event, SLOT_ID));
    if (handle && handle->file)
        dataset_learn_extent(builder, dataset_of(builder, handle),
                             event_numbers(event, SLOT_NUMBERS));
}

void transfer_update_phase(const Builder *builder)
{
    Transfer *transfer = builder->thread->transfer;
    const GroupView *group = transfer ? transfer->dataset->file->group_view : NULL;
    if (group)
        transfer->phase =
            group->barriers +
            (builder->world && group != builder->world ? builder->world->barriers : 0);
}

void on_transfer(Builder *builder, const Event *event)
{
    const Handle *handle = object_location(builder, event);
    if (!handle || !handle->dataset)
        return;
    const Dataset *dataset = handle->dataset;
    const Handle *dxpl = handle_find(builder, event_word(event, SLOT_DXPL));
    int64_t file = event_word(event, SLOT_SPACE);
    int64_t memory = event_word(event, SLOT_MEMORY_SPACE);

    Transfer *transfer = MODEL_NEW(builder->model, Transfer);
    *transfer = (Transfer){.call = builder_call(builder),
                           .dataset = dataset,
                           .extent = dataset->extent,
                           .is_write = event->info->effect == EFFECT_WRITE,
                           .is_collective = handle->file->sequence && dxpl && dxpl->is_collective,
                           .memory_follows_file = memory == H5_SPACE_ALL};
    transfer->file = file == H5_SPACE_ALL ? (Space){dataset->extent, &selection_all, NULL}
                                          : space_of(builder, file);
    transfer->memory = transfer->memory_follows_file ? transfer->file : space_of(builder, memory);
    if (transfer->is_collective)
        transfer->position = sequence_append(builder, handle->file, dataset->path, NULL);
    g_ptr_array_add(builder->model->transfers, transfer);
    builder->thread->transfer = transfer;
    transfer_update_phase(builder);
}

void on_sample(Builder *builder, const Event *event)
{
    Transfer *transfer = builder->thread->transfer;
    size_t element_size = (size_t)event_word(event, SLOT_BYTES);
    if (!transfer || element_size == 0)
        return;
    Value data = event->slots[SLOT_DATA];
    Sample *sample = MODEL_NEW(builder->model, Sample);
    *sample = (Sample){model_text(builder->model, event_text(event, SLOT_TYPE)), element_size,
                       data.word / element_size, data.blob};
    transfer->sample = sample;
}

void on_transfer_mode(Builder *builder, const Event *event)
{
    int64_t id = event_word(event, SLOT_ID);
    if (!event_succeeded(event))
        return;
    Handle *handle = handle_find(builder, id);
    if (!handle)
        handle = handle_open(builder, id, HANDLE_PLIST, NULL);
    handle->is_collective = event_word(event, SLOT_MODE) == H5_MPIO_COLLECTIVE;
}

void on_copy_plist(Builder *builder, const Event *event)
{
    const Handle *source = handle_find(builder, event_word(event, SLOT_ID));
    if (source && source->is_collective && event_succeeded(event))
        handle_open(builder, event->record->result, HANDLE_PLIST, NULL)->is_collective = true;
}
