/* The writes are split into clusters that cannot meet: by phase, by their ranges along each
 * dimension, and by their places within a common stride. A correct decomposition falls apart into
 * clusters of one rank each, with no element looked at. What remains is swept stretch by stretch.
 */
#include "model/overlap.h"

#include <stdlib.h>

#include "model/order.h"
#include "model/stretches.h"

static const Word WORK_LIMIT = 1 << 25; /* stretches and pairs of stretches, for one dataset */

typedef struct {
    const Transfer *write;
    const Stripe *hull;
    int64_t low, high; /* along the axis being tried */
} Item;

typedef struct {
    Item *items;
    size_t count;
} Cluster;

typedef struct {
    Model *model;
    size_t dims;
    OverlapVisitor *visit;
    void *data;
    Word work;
    Word covered; /* the end of the accepted overlaps in this cluster */
} Search;

typedef struct {
    const Transfer *write;
    Stretches *stretches;
    Word index;
    Stretch stretch;
} Cursor;

static int compare_cursors(const void *a, const void *b, void *unused)
{
    (void)unused;
    Word first = ((const Cursor *)a)->stretch.offset;
    Word second = ((const Cursor *)b)->stretch.offset;
    return (first > second) - (first < second);
}

/* `earlier` starts no later than `cursor`, and reaches into it. */
static void report(Search *search, const Box *frame, const Cursor *earlier, const Cursor *cursor)
{
    Word start = cursor->stretch.offset;
    Word end =
        MIN(earlier->stretch.offset + earlier->stretch.length, start + cursor->stretch.length);
    Overlap overlap = {.writes = {earlier->write, cursor->write},
                       .positions = {earlier->stretch.position + start - earlier->stretch.offset,
                                     cursor->stretch.position},
                       .frame = frame,
                       .offset = start,
                       .length = end - start,
                       .fresh = end - CLAMP(search->covered, start, end)};
    if (search->visit(&overlap, search->data))
        search->covered = MAX(search->covered, end);
}

/* `active` holds the stretches that have started and may not have ended. */
static void meet_active_stretches(Search *search, const Box *frame, GArray *active,
                                  const Cursor *cursor)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < active->len; i++) {
        Cursor earlier = g_array_index(active, Cursor, i);
        if (earlier.stretch.offset + earlier.stretch.length <= cursor->stretch.offset)
            continue;
        g_array_index(active, Cursor, kept++) = earlier;
        if (earlier.write->call->rank != cursor->write->call->rank)
            report(search, frame, &earlier, cursor);
    }
    search->work += 1 + kept;
    g_array_set_size(active, kept);
    g_array_append_vals(active, cursor, 1);
}

static void free_cursor(void *cursor)
{
    stretches_free(((Cursor *)cursor)->stretches);
    g_free(cursor);
}

static Box frame_of(Cluster cluster, size_t dims)
{
    Box frame = box_around(cluster.items[0].hull, dims);
    for (size_t i = 1; i < cluster.count; i++) {
        Box box = box_around(cluster.items[i].hull, dims);
        box_include(&frame, &box);
    }
    return frame;
}

static void enqueue(Search *search, GSequence *queue, const Transfer *write, const Box *frame)
{
    g_autoptr(Stretches) stretches = stretches_new(&write->file, frame);
    if (!stretches) {
        search->work = WORK_LIMIT;
        return;
    }
    search->work += stretches->list ? stretches->count : 0;
    if (stretches->count == 0)
        return;
    Cursor *cursor = g_new(Cursor, 1);
    *cursor = (Cursor){.write = write, .stretch = stretches_at(stretches, 0)};
    cursor->stretches = g_steal_pointer(&stretches);
    g_sequence_insert_sorted(queue, cursor, compare_cursors, NULL);
}

static void sweep(Search *search, Cluster cluster)
{
    Box frame = frame_of(cluster, search->dims);
    g_autoptr(GSequence) queue = g_sequence_new(free_cursor);
    g_autoptr(GArray) active = g_array_new(FALSE, FALSE, sizeof(Cursor));
    for (size_t i = 0; i < cluster.count && search->work < WORK_LIMIT; i++)
        enqueue(search, queue, cluster.items[i].write, &frame);

    search->covered = 0;
    while (!g_sequence_is_empty(queue) && search->work < WORK_LIMIT) {
        GSequenceIter *first = g_sequence_get_begin_iter(queue);
        Cursor *cursor = g_sequence_get(first);
        meet_active_stretches(search, &frame, active, cursor);
        if (++cursor->index == cursor->stretches->count) {
            g_sequence_remove(first);
            continue;
        }
        cursor->stretch = stretches_at(cursor->stretches, cursor->index);
        g_sequence_sort_changed(first, compare_cursors, NULL);
    }
}

/* The one stride of the cluster's strided stripes along `dim`, or 0. */
static int64_t common_stride(Cluster cluster, size_t dim)
{
    int64_t stride = 0;
    for (size_t i = 0; i < cluster.count; i++) {
        Stripe stripe = cluster.items[i].hull[dim];
        if (stripe.count > 1 && stride != 0 && stripe.stride != stride)
            return 0;
        stride = stripe.count > 1 ? stripe.stride : stride;
    }
    return stride;
}

/* Axis 0 is the phase. Each dimension then has two: its range, and its place within the stride. */
static bool project(Cluster cluster, size_t axis)
{
    size_t dim = (axis - 1) / 2;
    bool by_place = axis > 0 && axis % 2 == 0;
    int64_t stride = by_place ? common_stride(cluster, dim) : 0;
    if (by_place && stride == 0)
        return false;
    for (Item *item = cluster.items; item < cluster.items + cluster.count; item++) {
        if (axis == 0) {
            item->low = item->high = item->write->phase;
        } else if (!by_place) {
            item->low = item->hull[dim].start;
            item->high = stripe_last(item->hull[dim]);
        } else {
            item->low = (item->hull[dim].start % stride + stride) % stride;
            item->high = item->low + item->hull[dim].block - 1;
            if (item->high >= stride)
                return false;
        }
    }
    return true;
}

static int compare_items(const void *a, const void *b)
{
    int64_t first = ((const Item *)a)->low;
    int64_t second = ((const Item *)b)->low;
    return (first > second) - (first < second);
}

/* Pushes the parts between which the projection has a gap, last part first, if there are several.
 */
static bool split(Cluster cluster, GArray *pending)
{
    qsort(cluster.items, cluster.count, sizeof(Item), compare_items);
    for (size_t i = 1; i < cluster.count; i++)
        cluster.items[i].high = MAX(cluster.items[i].high, cluster.items[i - 1].high);
    size_t end = cluster.count;
    for (size_t i = cluster.count; i-- > 0;) {
        bool starts_part =
            i > 0 ? cluster.items[i].low > cluster.items[i - 1].high : end < cluster.count;
        if (starts_part) {
            Cluster part = {cluster.items + i, end - i};
            g_array_append_val(pending, part);
            end = i;
        }
    }
    return end == 0;
}

static bool has_several_ranks(Cluster cluster)
{
    for (size_t i = 1; i < cluster.count; i++)
        if (cluster.items[i].write->call->rank != cluster.items[0].write->call->rank)
            return true;
    return false;
}

/* A collective write moves its data only after the ranks have met inside it. */
bool write_lands_before(Model *model, const Transfer *a, const Transfer *b)
{
    return (b->is_collective ? call_precedes_return : call_precedes)(model, a->call, b->call);
}

static int compare_in_time(const void *a, const void *b, void *model)
{
    return write_lands_before(model, ((const Item *)b)->write, ((const Item *)a)->write) ? 1 : -1;
}

/* Ranks that take turns write one region over and over, and sweeping that would meet every pair.
 * The sort means nothing unless the order is total, which the pass after it shows. */
static bool takes_turns(Model *model, Cluster cluster)
{
    g_qsort_with_data(cluster.items, (int)cluster.count, sizeof(Item), compare_in_time, model);
    for (size_t i = 1; i < cluster.count; i++)
        if (!write_lands_before(model, cluster.items[i - 1].write, cluster.items[i].write))
            return false;
    return true;
}

static void search_cluster(Search *search, Cluster cluster, GArray *pending)
{
    if (!has_several_ranks(cluster))
        return;
    for (size_t axis = 0; axis <= 2 * search->dims; axis++)
        if (project(cluster, axis) && split(cluster, pending))
            return;
    if (!takes_turns(search->model, cluster))
        sweep(search, cluster);
}

bool visit_overlaps(Model *model, const GPtrArray *writes, OverlapVisitor *visit, void *data)
{
    const Transfer *first = writes->pdata[0];
    Search search = {
        .model = model, .dims = first->file.extent->dims.count, .visit = visit, .data = data};
    g_autofree Item *items = g_new(Item, writes->len);
    g_autofree Stripe *hulls = g_new(Stripe, writes->len * search.dims + 1);
    Cluster all = {items, 0};
    for (unsigned i = 0; i < writes->len; i++) {
        const Transfer *write = writes->pdata[i];
        Stripe *hull = hulls + i * search.dims;
        if (space_hull(&write->file, hull))
            items[all.count++] = (Item){.write = write, .hull = hull};
    }

    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Cluster));
    g_array_append_val(pending, all);
    while (pending->len > 0 && search.work < WORK_LIMIT) {
        Cluster cluster = g_array_index(pending, Cluster, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        search_cluster(&search, cluster, pending);
    }
    return search.work < WORK_LIMIT;
}
