#include "rules/dataset_use.h"

#include <inttypes.h>

#include "model/stretches.h"
#include "rules/selection_fault.h"

/* A dataset with no known path cannot be matched with another rank's. */
static DatasetUse *use_of(Diagnosis *diagnosis, GHashTable *by_name, const Dataset *dataset)
{
    const OpenFile *file = dataset->file;
    Key key = {{file->sequence ? (Word)file->sequence : (Word)file,
                dataset->path ? (Word)dataset->path : (Word)dataset, dataset->era}};
    DatasetUse *use = key_table_get(by_name, key);
    if (!use) {
        Model *model = diagnosis->model;
        use = MODEL_NEW(model, DatasetUse);
        *use = (DatasetUse){dataset, model_pointers(model), model_pointers(model),
                            model_pointers(model), false};
        key_table_set(by_name, key, use);
        g_ptr_array_add(diagnosis->dataset_uses, use);
    }
    return use;
}

const GPtrArray *dataset_uses(Diagnosis *diagnosis)
{
    Model *model = diagnosis->model;
    if (diagnosis->dataset_uses)
        return diagnosis->dataset_uses;
    diagnosis->dataset_uses = model_pointers(model);
    g_autoptr(GHashTable) by_name = key_table_new(NULL);
    for (unsigned i = 0; i < model->datasets->len; i++)
        g_ptr_array_add(use_of(diagnosis, by_name, model->datasets->pdata[i])->views,
                        model->datasets->pdata[i]);
    const Dataset *latest = NULL;
    DatasetUse *use = NULL;
    for (unsigned i = 0; i < model->transfers->len; i++) {
        Transfer *transfer = model->transfers->pdata[i];
        if (!use || transfer->dataset != latest)
            use = use_of(diagnosis, by_name, latest = transfer->dataset);
        if (call_succeeded(transfer->call))
            g_ptr_array_add(transfer->is_write ? use->writes : use->reads, transfer);
        else
            use->has_failure = true;
    }
    return diagnosis->dataset_uses;
}

static bool share_coordinates(const Transfer *a, const Transfer *b)
{
    if (transfer_has_dataset_coordinates(a) && transfer_has_dataset_coordinates(b))
        return a->extent->dims.count == b->extent->dims.count;
    return have_equal_rows(a->file.extent, b->file.extent);
}

static void add_to_its_list(GPtrArray *lists, Transfer *transfer)
{
    enum { MAX_SHAPES = 16 };
    unsigned i = 0;
    while (i < lists->len && !share_coordinates(((GPtrArray *)lists->pdata[i])->pdata[0], transfer))
        i++;
    if (i == lists->len && i < MAX_SHAPES)
        g_ptr_array_add(lists, g_ptr_array_new());
    if (i < lists->len)
        g_ptr_array_add(lists->pdata[i], transfer);
}

static bool can_be_followed(const Transfer *transfer)
{
    return transfer->dataset->path && space_is_known(&transfer->file);
}

static bool reaches_elements(const Transfer *transfer)
{
    return transfer->file.selection->kind != SELECT_NONE && !transfer->file.extent->is_null &&
           (transfer_has_dataset_coordinates(transfer) ||
            selection_fault_of(transfer) == FAULT_NONE);
}

static bool are_all_comparable(const GPtrArray *transfers)
{
    for (unsigned i = 0; i < transfers->len; i++)
        if (!can_be_followed(transfers->pdata[i]) || !reaches_elements(transfers->pdata[i]) ||
            !share_coordinates(transfers->pdata[0], transfers->pdata[i]))
            return false;
    return transfers->len > 0;
}

GPtrArray *comparable_transfers(Diagnosis *diagnosis, GPtrArray *transfers)
{
    GPtrArray *lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    if (are_all_comparable(transfers)) { /* as is usual, and spares a copy of millions */
        g_ptr_array_add(lists, g_ptr_array_ref(transfers));
        return lists;
    }
    bool has_unknown = false;
    for (unsigned i = 0; i < transfers->len; i++) {
        Transfer *transfer = transfers->pdata[i];
        if (!can_be_followed(transfer))
            has_unknown |= transfer->extent != NULL; /* a null dataset has no elements */
        else if (reaches_elements(transfer))
            add_to_its_list(lists, transfer);
    }
    if (has_unknown)
        not_checked(diagnosis,
                    "overlaps of transfers whose dataset or selection could not be followed");
    if (lists->len > 1)
        not_checked(diagnosis, "overlaps of transfers whose dataspaces differ in shape");
    return lists;
}

Word region_digest(const Transfer *transfer)
{
    Stripe hull[TRACE_MAX_DIMS];
    if (!space_is_known(&transfer->file) || !space_hull(&transfer->file, hull))
        return 0;
    g_autoptr(GBytes) bytes =
        g_bytes_new_static(hull, transfer->file.extent->dims.count * sizeof *hull);
    return g_bytes_hash(bytes);
}

/* The two selections have the same count, and an irregular one is slow to evaluate. */
Word transfer_elements(Diagnosis *diagnosis, const Transfer *transfer)
{
    bool memory_is_simple = space_is_known(transfer->memory) && space_is_regular(transfer->memory);
    const Space *space = memory_is_simple ? transfer->memory : &transfer->file;
    Space *counted = &diagnosis->counted_space;
    if (space->selection != counted->selection || space->extent != counted->extent) {
        Box bounds;
        *counted = *space;
        if (!space_measure(space, &diagnosis->counted_elements, &bounds))
            diagnosis->counted_elements = 0;
    }
    return diagnosis->counted_elements;
}

char *describe_element(const Transfer *transfer, const int64_t *coordinates)
{
    size_t dims = transfer->file.extent->dims.count;
    GString *text = g_string_new(dims == 0 ? "[0" : "[");
    for (size_t dim = 0; dim < dims; dim++)
        g_string_append_printf(text, "%s%" PRId64, dim > 0 ? ", " : "", coordinates[dim]);
    return g_string_free(g_string_append_c(text, ']'), FALSE);
}
