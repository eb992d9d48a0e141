/* Reads and writes of datasets, and the property lists that make them collective. */
#include "model/builder.h"
#include "trace/buffers.h"

enum { H5_SPACE_ALL = 0, H5_MPIO_COLLECTIVE = 1 };

void transfer_update_phase(const Builder *builder)
{
    for (size_t i = 0; i < builder->thread->transfer_count; i++) {
        Transfer *transfer = &builder->thread->transfer[i];
        const GroupView *group = transfer->dataset ? transfer->dataset->file->group_view : NULL;
        if (group)
            transfer->phase =
                group->barriers +
                (builder->world && group != builder->world ? builder->world->barriers : 0);
    }
}

static const Space *lasting_space(Builder *builder, int64_t id)
{
    Space space = space_of(builder, id);
    const Space *latest = builder->memory_space;
    if (!latest || latest->extent != space.extent || latest->selection != space.selection)
        builder->memory_space = model_copy(builder->model, &space, sizeof space);
    return builder->memory_space;
}

static void read_part(Builder *builder, const Event *event, const Word *part, Transfer *transfer)
{
    const Handle *handle = handle_find(builder, (int64_t)part[PART_DATASET]);
    if (!handle || !handle->dataset)
        return;
    const Dataset *dataset = handle->dataset;
    const Handle *list = handle_find(builder, event_word(event, SLOT_DXPL));
    int64_t file = (int64_t)part[PART_SPACE];
    int64_t memory = (int64_t)part[PART_MEMORY_SPACE];
    *transfer = (Transfer){.call = builder_call(builder),
                           .dataset = dataset,
                           .extent = dataset->extent,
                           .buffer = trace_veil(part[PART_BUFFER]),
                           .element_size = (uint32_t)part[PART_ELEMENT_SIZE],
                           .flushes = handle->file->flushes,
                           .is_write = event->info->effect == EFFECT_WRITE,
                           .is_collective = handle->file->sequence && list && list->is_collective,
                           .memory_follows_file = memory == H5_SPACE_ALL};
    transfer->file =
        file == H5_SPACE_ALL ? (Space){dataset->extent, &selection_all} : space_of(builder, file);
    transfer->memory =
        transfer->memory_follows_file ? &transfer->file : lasting_space(builder, memory);
    if (handle->file->sequence)
        transfer->position = handle->file->sequence->calls[handle->file->member]->len;
    g_ptr_array_add(builder->model->transfers, transfer);
}

/* The ranks of a collective multi-dataset call must list the same datasets. */
static const char *datasets_named(Builder *builder, const Transfer *transfers, size_t count)
{
    if (count == 1)
        return transfers->dataset->path;
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        if (!transfers[i].dataset || !transfers[i].dataset->path)
            return NULL;
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", transfers[i].dataset->path);
    }
    return model_text(builder->model, names->str);
}

void on_transfer(Builder *builder, const Event *event)
{
    const Word only_part[PART_NUMBERS] = {[PART_DATASET] = (Word)event_word(event, SLOT_ID),
                                          [PART_ELEMENT_SIZE] = (Word)event_word(event, SLOT_BYTES),
                                          [PART_MEMORY_SPACE] =
                                              (Word)event_word(event, SLOT_MEMORY_SPACE),
                                          [PART_SPACE] = (Word)event_word(event, SLOT_SPACE),
                                          [PART_BUFFER] = (Word)event_word(event, SLOT_BUFFER)};
    Numbers parts = event_has(event, SLOT_NUMBERS) ? event_numbers(event, SLOT_NUMBERS)
                                                   : (Numbers){only_part, PART_NUMBERS};
    size_t count = parts.count / PART_NUMBERS;
    Transfer *transfers = model_allocate(builder->model, count * sizeof(Transfer));
    for (size_t i = 0; i < count; i++)
        read_part(builder, event, parts.at + i * PART_NUMBERS, &transfers[i]);
    if (count > 0 && transfers->is_collective)
        sequence_append(builder, transfers->dataset->file,
                        datasets_named(builder, transfers, count), NULL);
    builder->thread->transfer = transfers;
    builder->thread->transfer_count = count;
    transfer_update_phase(builder);
}

void on_sample(Builder *builder, const Event *event)
{
    Numbers numbers = event_numbers(event, SLOT_NUMBERS);
    if (numbers.count != SAMPLE_NUMBERS ||
        numbers.at[SAMPLE_PART] >= builder->thread->transfer_count)
        return;
    Transfer *transfer = &builder->thread->transfer[numbers.at[SAMPLE_PART]];
    Value data = event->slots[SLOT_DATA];
    Word elements = numbers.at[SAMPLE_ELEMENTS];
    bool is_kept = transfer->element_size > 0 && data.word / transfer->element_size == elements;
    Sample *sample = MODEL_NEW(builder->model, Sample);
    *sample = (Sample){.type = model_text(builder->model, event_text(event, SLOT_TYPE)),
                       .first = numbers.at[SAMPLE_FIRST],
                       .elements = elements,
                       .digest = numbers.at[SAMPLE_DIGEST],
                       .bytes = is_kept ? data.blob : NULL,
                       .next = transfer->sample};
    transfer->sample = sample;
}

void on_fallback(Builder *builder, const Event *event)
{
    for (size_t i = 0; i < builder->thread->transfer_count; i++) {
        Transfer *transfer = &builder->thread->transfer[i];
        if (transfer->is_collective)
            transfer->fallback = (uint16_t)event_word(event, SLOT_MODE);
    }
}

Handle *property_list_of(Builder *builder, int64_t id)
{
    Handle *handle = handle_find(builder, id);
    return handle ? handle : handle_open(builder, id, HANDLE_PLIST, NULL);
}

void on_transfer_mode(Builder *builder, const Event *event)
{
    if (event_succeeded(event))
        property_list_of(builder, event_word(event, SLOT_ID))->is_collective =
            event_word(event, SLOT_MODE) == H5_MPIO_COLLECTIVE;
}

void on_copy_plist(Builder *builder, const Event *event)
{
    const Handle *source = handle_find(builder, event_word(event, SLOT_ID));
    if (source && source->is_collective && event_succeeded(event))
        property_list_of(builder, event->result)->is_collective = true;
}
