/* A read and a write with no barrier between them are searched for overlaps like two writes. Those
 * that messages do order are far more numerous, and only advice, so they are sampled. */
#include "model/order.h"
#include "model/overlap.h"
#include "model/stretches.h"
#include "rules/dataset_use.h"

enum { SAMPLING_STEPS = 1 << 18 };

typedef struct {
    Diagnosis *diagnosis;
    GHashTable *own_writes; /* (rank, digest of the hull) of the writes being searched */
    const Transfer *latest; /* the read that was last found racing */
    int64_t steps_left;
} Search;

static Key region_key(int rank, const Transfer *transfer)
{
    return (Key){{(Word)rank, region_digest(transfer)}};
}

/* Ranks that all write one region are overlapping-writes' business, and each reads its own values.
 */
static bool reader_wrote_it_too(const Search *search, const Transfer *read, const Transfer *write)
{
    const Transfer *const regions[] = {read, write};
    for (size_t i = 0; i < G_N_ELEMENTS(regions); i++) {
        const Transfer *own =
            key_table_get(search->own_writes, region_key(read->call->rank, regions[i]));
        if (own && own->call->record < read->call->record)
            return true;
    }
    return false;
}

/* The ranks of a filtered write exchange the new chunks' places once these are written. */
static bool is_ordered(Model *model, const Transfer *read, const Transfer *write)
{
    const DatasetStorage *storage = write->dataset->storage;
    if (write->is_collective && (read->is_collective || (storage && storage->filters > 0)))
        return true;
    return write_lands_before(model, write, read) || write_lands_before(model, read, write);
}

static Finding *raise_for(Diagnosis *diagnosis, Severity severity, const Transfer *read,
                          const Transfer *write, const Box *frame, Word offset)
{
    Raised *raised = raise_at(diagnosis, severity, read->call);
    Finding *finding = raised->finding;
    if (finding->message)
        return NULL;
    int64_t *element = model_allocate(diagnosis->model, frame->dims * sizeof *element);
    frame_coordinates(frame, offset, element);
    raised->transfer = read;
    raised->other_transfer = write;
    raised->element = element;
    g_autofree char *text = describe_element(read, element);
    finding_about(finding, read->dataset->file, read->dataset->path);
    finding_say(finding, "rank %d reads element %s of %s, which rank %d writes, %s",
                read->call->rank, text, read->dataset->path, write->call->rank,
                severity == SEVERITY_ERROR ? "and nothing orders the two calls"
                                           : "with no flush between the two calls");
    finding_note(finding, locate(diagnosis, write->call), "rank %d writes it here",
                 write->call->rank);
    return finding;
}

static bool visit(const Overlap *overlap, void *data)
{
    Search *search = data;
    Model *model = search->diagnosis->model;
    const Transfer *write = overlap->writes[0];
    const Transfer *read = overlap->writes[1];
    /* Where no read can be compared with them, the writes are paired with each other. */
    if (read->is_write || read == search->latest || is_ordered(model, read, write) ||
        reader_wrote_it_too(search, read, write))
        return false;
    if (order_gap(model)) {
        not_checked(search->diagnosis, "whether reads follow other ranks' writes, because of %s",
                    order_gap(model));
        return false;
    }
    search->latest = read;
    Finding *finding =
        raise_for(search->diagnosis, SEVERITY_ERROR, read, write, overlap->frame, overlap->offset);
    if (finding)
        finding_fix(finding,
                    "put H5Fflush and then MPI_Barrier, on all ranks, between the two calls");
    return true;
}

static void add_in_phases_of(GPtrArray *list, const GPtrArray *transfers, const GPtrArray *others)
{
    g_autoptr(GHashTable) phases = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < others->len; i++)
        g_hash_table_add(phases, GUINT_TO_POINTER(((const Transfer *)others->pdata[i])->phase));
    for (unsigned i = 0; i < transfers->len; i++) {
        Transfer *transfer = transfers->pdata[i];
        if (g_hash_table_contains(phases, GUINT_TO_POINTER(transfer->phase)))
            g_ptr_array_add(list, transfer);
    }
}

static void find_races(Search *search, const DatasetUse *use)
{
    g_autoptr(GPtrArray) mixed = g_ptr_array_new();
    add_in_phases_of(mixed, use->writes, use->reads);
    for (unsigned i = mixed->len; i-- > 0;) {
        Transfer *write = mixed->pdata[i];
        if (space_is_known(&write->file))
            key_table_set(search->own_writes, region_key(write->call->rank, write), write);
    }
    add_in_phases_of(mixed, use->reads, use->writes);
    g_autoptr(GPtrArray) lists = comparable_transfers(search->diagnosis, mixed);
    for (unsigned i = 0; i < lists->len; i++)
        if (!visit_overlaps(search->diagnosis->model, lists->pdata[i], visit, search))
            not_checked(search->diagnosis, "some reads, whose selections are too intricate");
}

/* Sets `frame` around both, if they are plain hyperslabs whose bounds meet. */
static bool frame_both(const Transfer *a, const Transfer *b, Box *frame)
{
    const Transfer *both[] = {a, b};
    Box boxes[2];
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        Stripe hull[TRACE_MAX_DIMS];
        const Space *space = &both[i]->file;
        if (!transfer_has_dataset_coordinates(both[i]) || !space_is_known(space) ||
            !space_is_regular(space) || !space_hull(space, hull))
            return false;
        boxes[i] = box_around(hull, space->extent->dims.count);
    }
    bool meet = boxes[0].dims == boxes[1].dims;
    for (size_t dim = 0; meet && dim < boxes[0].dims; dim++)
        meet = boxes[0].low[dim] <= boxes[1].high[dim] && boxes[1].low[dim] <= boxes[0].high[dim];
    *frame = boxes[0];
    if (meet)
        box_include(frame, &boxes[1]);
    return meet;
}

static bool advise_if_shared(Search *search, const Transfer *read, const Transfer *write)
{
    Box frame;
    if (read->call->rank == write->call->rank || read->flushes != write->flushes ||
        read->phase < write->phase || !frame_both(read, write, &frame))
        return false;
    g_autoptr(Stretches) ours = stretches_new(&read->file, &frame);
    g_autoptr(Stretches) theirs = stretches_new(&write->file, &frame);
    for (Word i = 0, j = 0;
         ours && theirs && i < ours->count && j < theirs->count && search->steps_left-- > 0;) {
        Stretch a = stretches_at(ours, i);
        Stretch b = stretches_at(theirs, j);
        Word start = MAX(a.offset, b.offset);
        if (start >= a.offset + a.length) {
            i++;
        } else if (start >= b.offset + b.length) {
            j++;
        } else {
            Finding *finding =
                raise_for(search->diagnosis, SEVERITY_ADVICE, read, write, &frame, start);
            if (finding)
                finding_fix(finding, "add H5Fflush after the write: without it, MPI-IO does not "
                                     "promise that another host sees the data");
            return true;
        }
    }
    return false;
}

static void find_unflushed(Search *search, const DatasetUse *use)
{
    for (unsigned i = 0; i < use->reads->len; i++) {
        const Transfer *read = use->reads->pdata[i];
        for (unsigned j = 0; j < use->writes->len; j++) {
            const Transfer *write = use->writes->pdata[j];
            if (search->steps_left-- <= 0)
                return;
            if (write_lands_before(search->diagnosis->model, write, read) &&
                advise_if_shared(search, read, write))
                return;
        }
    }
}

/* A compact dataset is read from each rank's own copy of the file's structure. */
static bool may_race(const DatasetUse *use)
{
    const DatasetStorage *storage = use->dataset->storage;
    return file_is_shared(use->dataset->file) && use->reads->len > 0 && use->writes->len > 0 &&
           !(storage && storage->layout == LAYOUT_COMPACT);
}

static void check(Diagnosis *diagnosis)
{
    const GPtrArray *uses = dataset_uses(diagnosis);
    g_autoptr(GHashTable) own_writes = key_table_new(NULL);
    Search search = {
        .diagnosis = diagnosis, .own_writes = own_writes, .steps_left = SAMPLING_STEPS};
    for (unsigned i = 0; i < uses->len; i++) {
        const DatasetUse *use = uses->pdata[i];
        if (!may_race(use))
            continue;
        g_hash_table_remove_all(own_writes);
        search.latest = NULL;
        find_races(&search, use);
        if (!search.latest && !use->dataset->file->is_atomic)
            find_unflushed(&search, use);
    }
}

const Rule unsynchronized_read = {
    .name = "unsynchronized-read",
    .role = ROLE_ALONE,
    .check = check,
    .summary = "A rank reads elements that another writes, without waiting for the write",
    .problem =
        "If nothing orders a read and another rank's write of the same elements, the read gets the "
        "old values or the new, by chance. That is an error. Returning from a collective write "
        "does not mean that the other ranks' parts are written. If only messages order the two, "
        "the program works on one host, but MPI-IO promises the new values only after a flush, and "
        "a file system that caches on each host may return the old ones. That is advice.",
    .fix = "Call H5Fflush and then MPI_Barrier on all ranks between the write and the read, or "
           "close and reopen the "
           "file. A flush alone may not wait for the other ranks. Halo values are better exchanged "
           "with MPI.",
    .exceptions = "A rank may read what it has written itself. After H5Fset_mpi_atomicity, a "
                  "message or barrier is enough.",
};
