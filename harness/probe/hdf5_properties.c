#include "probe/hdf5_properties.h"

#include "probe/known_types.h"
#include "probe/recorder.h"
#include "trace/properties.h"

enum { USER_FILL_VALUE = 2, CLOSE_STRONG = 3 };

static void read_filters(DatasetStorage *storage, Hid dcpl)
{
    for (unsigned i = 0; i < storage->filters; i++) {
        unsigned parameter = 0;
        size_t parameters = 1;
        Word *filter = storage->numbers + storage->chunk_dims + 2 * (size_t)i;
        filter[0] = (Word)h5.H5Pget_filter2(dcpl, i, NULL, &parameters, &parameter, 0, NULL, NULL);
        filter[1] = parameter;
    }
}

static void read_fill_value(DatasetStorage *storage, Hid dcpl)
{
    int defined = 0;
    h5.H5Pfill_value_defined(dcpl, &defined);
    if (defined == USER_FILL_VALUE)
        storage->fill = h5.H5Pget_fill_value(dcpl, *h5.native_double, &storage->fill_value) >= 0
                            ? FILL_NUMBER
                            : FILL_OTHER;
}

static DatasetStorage *read_creation(Call *call, Hid dcpl)
{
    int layout = h5.H5Pget_layout(dcpl);
    int filters = h5.H5Pget_nfilters(dcpl);
    int allocation = ALLOCATE_DEFAULT;
    if (layout < 0 || filters < 0 || h5.H5Pget_alloc_time(dcpl, &allocation) < 0)
        return NULL;
    DatasetStorage head = {.layout = (uint8_t)layout,
                           .allocation = (uint8_t)allocation,
                           .chunk_dims = TRACE_MAX_DIMS,
                           .filters = (uint8_t)filters};
    DatasetStorage *storage = call_borrow(call, storage_bytes(&head));
    if (!storage)
        return NULL;
    *storage = head;
    int dims =
        layout == LAYOUT_CHUNKED ? h5.H5Pget_chunk(dcpl, TRACE_MAX_DIMS, storage->numbers) : 0;
    storage->chunk_dims = (uint8_t)(dims > 0 ? dims : 0);
    read_filters(storage, dcpl);
    read_fill_value(storage, dcpl);
    return storage;
}

static DatasetStorage *creation_of(Call *call, Hid dcpl)
{
    if (dcpl != H5_DEFAULT) {
        Hush hush = hdf5_hush();
        DatasetStorage *storage = read_creation(call, dcpl);
        hdf5_unhush(&hush);
        return storage;
    }
    DatasetStorage *storage = call_borrow(call, sizeof *storage);
    if (storage)
        *storage = (DatasetStorage){.layout = LAYOUT_CONTIGUOUS, .allocation = ALLOCATE_LATE};
    return storage;
}

Value storage_value(Call *call, Hid dcpl, Hid type)
{
    const KnownType *known = known_type(call, type);
    DatasetStorage *storage = known->description.word ? creation_of(call, dcpl) : NULL;
    if (!storage)
        return (Value){0};
    storage->element_size = known->size;
    storage->is_variable = known->is_variable;
    return (Value){storage_bytes(storage), storage};
}

/* One lookup in the index of chunks, which HDF5 never makes collective. */
static bool lacks_chunk(Hid dataset, const Word *corner)
{
    Word bytes = 0;
    return h5.H5Dget_chunk_storage_size(dataset, corner, &bytes) < 0 || bytes == 0;
}

static void read_allocation(DatasetStorage *storage, Hid dataset)
{
    if (storage->layout != LAYOUT_CHUNKED || storage->allocation != ALLOCATE_INCREMENTALLY ||
        storage->filters > 0)
        return;
    Word corner[TRACE_MAX_DIMS] = {0};
    storage->lacks_first_chunk = lacks_chunk(dataset, corner);
    Hid space = h5.H5Dget_space(dataset);
    h5.H5Sget_simple_extent_dims(space, corner, NULL);
    h5.H5Sclose(space);
    for (size_t dim = 0; dim < storage->chunk_dims; dim++)
        corner[dim] =
            corner[dim] > 0 ? (corner[dim] - 1) / storage->numbers[dim] * storage->numbers[dim] : 0;
    storage->lacks_last_chunk = lacks_chunk(dataset, corner);
}

void record_storage(Call *call, Hid object)
{
    if (h5.H5Iget_type(object) != H5_ID_DATASET)
        return;
    Hush hush = hdf5_hush();
    Hid dcpl = h5.H5Dget_create_plist(object);
    Hid type = h5.H5Dget_type(object);
    Value value = storage_value(call, dcpl, type);
    DatasetStorage *storage = (DatasetStorage *)value.blob;
    if (storage)
        read_allocation(storage, object);
    RECORD_FACT(FACT_STORAGE, {.word = (Word)object}, value);
    h5.H5Tclose(type);
    h5.H5Pclose(dcpl);
    hdf5_unhush(&hush);
}

static bool is_set(int (*get)(Hid, unsigned *), Hid fapl)
{
    unsigned flag = 0;
    return get && get(fapl, &flag) >= 0 && flag;
}

static bool read_access(FileAccess *access, Hid fapl)
{
    int oldest = 0;
    int newest = 0;
    int degree = 0;
    unsigned has_file = 0;
    if (h5.H5Pget_libver_bounds(fapl, &oldest, &newest) < 0)
        return false;
    h5.H5Pget_fclose_degree(fapl, &degree);
    *access =
        (FileAccess){.oldest_format = (int16_t)oldest,
                     .newest_format = (int16_t)newest,
                     .collective_reads = is_set(h5.H5Pget_all_coll_metadata_ops, fapl),
                     .collective_writes = is_set(h5.H5Pget_coll_metadata_write, fapl),
                     .closes_objects = degree == CLOSE_STRONG,
                     .is_in_memory = h5.H5Pget_fapl_core(fapl, NULL, &has_file) >= 0 && !has_file};
    h5.H5Pget_alignment(fapl, &access->alignment_threshold, &access->alignment);
    h5.H5Pget_meta_block_size(fapl, &access->metadata_block);
    return true;
}

Value access_value(Call *call, Hid fapl)
{
    FileAccess *access = fapl == H5_DEFAULT ? NULL : call_borrow(call, sizeof *access);
    if (!access)
        return (Value){0};
    Hush hush = hdf5_hush();
    bool is_valid = read_access(access, fapl);
    hdf5_unhush(&hush);
    return (Value){is_valid ? sizeof *access : 0, access};
}
