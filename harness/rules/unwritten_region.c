#include <inttypes.h>

#include "rules/coverage.h"
#include "rules/dataset_use.h"

enum { SMALL_FRACTION = 20 };

/* A dataset that the job created, with its transfers during all the opens of its file. */
typedef struct {
    const DatasetUse *creation;
    const Extent *extent;
    GPtrArray *writes, *reads;
    Word written; /* elements, those that are written again included */
} Life;

static int64_t common_divisor(int64_t a, int64_t b)
{
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Dividing n elements, or n blocks, into p equal parts leaves fewer than p over. */
static bool is_remainder(int64_t gap, int64_t length, const GArray *starts)
{
    int64_t block = gap;
    for (unsigned i = 0; i < starts->len; i++)
        block = common_divisor(block, ABS(g_array_index(starts, Interval, i).low));
    return gap < starts->len || (gap / block < starts->len && gap <= length / SMALL_FRACTION);
}

static bool are_evenly_spaced(const GArray *starts)
{
    const Interval *at = (const Interval *)starts->data;
    for (unsigned i = 2; i < starts->len; i++)
        if (at[i].low - at[i - 1].low != at[1].low - at[0].low)
            return false;
    return true;
}

/* A loop that deals steps out in turn loses no remainder, and stops where it likes. */
static bool ends_last_part(Interval gap, const GArray *starts)
{
    const Interval *last = &g_array_index(starts, Interval, starts->len - 1);
    return last->write == gap.write || gap.low - last->low <= last->low - last[-1].low;
}

/* Each rank has an equal slot, which it need not fill. */
static bool has_slots(int64_t length, const GArray *starts)
{
    for (unsigned i = 0; i < starts->len; i++)
        if (length % starts->len != 0 ||
            g_array_index(starts, Interval, i).low != i * (length / starts->len))
            return false;
    return true;
}

/* Whether the ranks divide this dimension among themselves, and miss by a little. */
static bool has_seams(const Coverage *coverage, size_t dim)
{
    const GArray *gaps = coverage->gaps[dim];
    const GArray *starts = coverage->starts[dim];
    int64_t length = (int64_t)coverage->dims.at[dim];
    int64_t covered = covered_length(coverage, dim);
    bool has_one_element_each = coverage->dims.count == 1 && covered < 2 * (int64_t)starts->len;
    if (gaps->len == 0 || starts->len < 2 || has_one_element_each)
        return false;
    if (has_slots(length, starts) && (gaps->len != starts->len || length - covered != gaps->len))
        return false;
    for (unsigned i = 0; i < gaps->len; i++) {
        Interval gap = g_array_index(gaps, Interval, i);
        bool is_small =
            gap.high == length - 1
                ? is_remainder(interval_length(gap), length, starts) &&
                      (gaps->len > 1 || (are_evenly_spaced(starts) && ends_last_part(gap, starts)))
                : interval_length(gap) < starts->len;
        if (!gap.write || !is_small)
            return false;
    }
    return true;
}

static bool fills_the_rest(const Life *life, const Coverage *coverage)
{
    Word lengths[TRACE_MAX_DIMS];
    for (size_t dim = 0; dim < coverage->dims.count; dim++)
        lengths[dim] = (Word)covered_length(coverage, dim);
    return life->written >= numbers_product((Numbers){lengths, coverage->dims.count});
}

/* A wrong offset may make an overlap here and a gap there, and is one fault. */
static bool is_already_blamed(Diagnosis *diagnosis, const Transfer *write)
{
    const Location *place = locate(diagnosis, write->call);
    for (unsigned i = 0; i < diagnosis->raised->len; i++) {
        const Raised *raised = diagnosis->raised->pdata[i];
        const Finding *finding = raised->finding;
        if (raised->rule != diagnosis->rule && finding->severity != SEVERITY_ADVICE &&
            (raised->divergence || !place->file || locations_share_line(&finding->location, place)))
            return true;
    }
    return false;
}

static char *describe_gap(const Coverage *coverage, size_t dim, Interval gap)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "element%s %" PRId64, plural((Word)interval_length(gap)), gap.low);
    if (gap.high > gap.low)
        g_string_append_printf(text, " to %" PRId64, gap.high);
    if (coverage->dims.count > 1)
        g_string_append_printf(text, " along dimension %zu", dim);
    return g_string_free(text, FALSE);
}

static void warn(Diagnosis *diagnosis, const Life *life, const Coverage *coverage, size_t dim)
{
    const GArray *gaps = coverage->gaps[dim];
    Interval gap = g_array_index(gaps, Interval, 0);
    if (is_already_blamed(diagnosis, gap.write))
        return;
    Raised *raised = raise_at(diagnosis, SEVERITY_WARNING, gap.write->call);
    Finding *finding = raised->finding;
    for (unsigned i = 0; i < life->writes->len; i++)
        involve(raised, ((const Transfer *)life->writes->pdata[i])->call->rank, span_at_end());
    if (finding->message)
        return;
    int64_t *element = model_allocate(diagnosis->model, coverage->dims.count * sizeof *element);
    element[dim] = gap.low;
    raised->transfer = gap.write;
    raised->element = element;
    const Dataset *dataset = life->creation->dataset;
    g_autofree char *where = describe_gap(coverage, dim, gap);
    g_autofree char *shape = describe_dims(coverage->dims);
    g_autofree char *count = gaps->len > 1
                                 ? g_strdup_printf("leave %u gaps, the first at ", gaps->len)
                                 : g_strdup("none writes ");
    bool is_at_end = gap.high + 1 == (int64_t)coverage->dims.at[dim];
    finding_about(finding, dataset->file, dataset->path);
    finding_say(finding, "the ranks' writes tile %s (%s), but %s%s", dataset->path, shape, count,
                where);
    finding_fix(finding, "%s",
                is_at_end ? "give the remainder of the division to some of the ranks"
                          : "take each rank's offset from the counts of the ranks before it, as "
                            "with MPI_Exscan");
}

static bool reads_a_gap(Diagnosis *diagnosis, const Life *life, const Coverage *coverage,
                        const Transfer *read)
{
    Stripe hull[TRACE_MAX_DIMS];
    if (!transfer_has_dataset_coordinates(read) || !space_is_known(&read->file) ||
        read->extent->dims.count != coverage->dims.count || !space_is_regular(&read->file) ||
        !space_hull(&read->file, hull))
        return false;
    for (size_t dim = 0; dim < coverage->dims.count; dim++) {
        const GArray *gaps = coverage->gaps[dim];
        unsigned low = 0;
        for (unsigned high = gaps->len; low < high;) {
            unsigned middle = (low + high) / 2;
            if (g_array_index(gaps, Interval, middle).high < hull[dim].start)
                low = middle + 1;
            else
                high = middle;
        }
        if (low < gaps->len &&
            g_array_index(gaps, Interval, low).low < hull[dim].start + hull[dim].block)
            return true;
    }
    return transfer_elements(diagnosis, read) > life->written;
}

static void advise(Diagnosis *diagnosis, const Life *life, const Coverage *coverage)
{
    for (unsigned i = 0; i < life->reads->len && !has_found_error(diagnosis); i++) {
        const Transfer *read = life->reads->pdata[i];
        if (!reads_a_gap(diagnosis, life, coverage, read))
            continue;
        Raised *raised = raise_at(diagnosis, SEVERITY_ADVICE, read->call);
        Finding *finding = raised->finding;
        if (!finding->message) {
            raised->transfer = life->writes->len > 0 ? life->writes->pdata[0] : NULL;
            raised->element =
                model_allocate(diagnosis->model, coverage->dims.count * sizeof(int64_t));
            finding_about(finding, read->dataset->file, read->dataset->path);
            finding_say(finding,
                        "rank %d reads elements of %s that no rank writes, and no fill "
                        "value is set",
                        read->call->rank, read->dataset->path);
            finding_fix(finding, "write them, or say what they stand for with H5Pset_fill_value");
        }
        return;
    }
}

static void check_life(Diagnosis *diagnosis, Life *life)
{
    g_auto(Coverage) coverage = {0};
    if (!space_is_known(&(Space){life->extent, &selection_all}) ||
        !coverage_init(&coverage, life->extent->dims, life->writes))
        return;
    for (unsigned i = 0; i < life->writes->len; i++)
        life->written += transfer_elements(diagnosis, life->writes->pdata[i]);
    for (size_t dim = 0; dim < coverage.dims.count; dim++) {
        if (has_seams(&coverage, dim) && fills_the_rest(life, &coverage)) {
            warn(diagnosis, life, &coverage, dim);
            return;
        }
    }
    advise(diagnosis, life, &coverage);
}

static bool add_use(Life *life, const DatasetUse *use)
{
    if (life->writes != use->writes) {
        g_ptr_array_extend(life->writes, use->writes, NULL, NULL);
        g_ptr_array_extend(life->reads, use->reads, NULL, NULL);
    }
    bool is_seen = !use->has_failure;
    for (unsigned i = 0; i < use->views->len; i++) {
        const Dataset *view = use->views->pdata[i];
        is_seen &= !view->has_unseen_writes;
        if (view->extent && view->extent->previous)
            life->extent = view->extent;
    }
    return is_seen;
}

static void check_creation(Diagnosis *diagnosis, const DatasetUse *creation, const GPtrArray *later)
{
    const DatasetStorage *storage = creation->dataset->storage;
    if (!storage || storage->fill != FILL_NOT_SET || storage->layout == LAYOUT_VIRTUAL)
        return;
    g_autoptr(GPtrArray) writes = later ? g_ptr_array_new() : g_ptr_array_ref(creation->writes);
    g_autoptr(GPtrArray) reads = later ? g_ptr_array_new() : g_ptr_array_ref(creation->reads);
    Life life = {creation, creation->dataset->extent, writes, reads, 0};
    bool is_seen = add_use(&life, creation);
    for (unsigned i = 0; later && i < later->len; i++)
        is_seen &= add_use(&life, later->pdata[i]);
    if (is_seen && (writes->len > 1 || reads->len > 0))
        check_life(diagnosis, &life);
}

static Key name_of(const DatasetUse *use)
{
    return (Key){{use->dataset->file->inode, (Word)use->dataset->path}};
}

/* A job may fail because it has noticed the gap, but one that was cut off might have filled it. */
static bool has_finished(const Model *model, bool *has_all_exited)
{
    bool gave_up = false;
    *has_all_exited = true;
    for (int i = 0; i < model->size; i++) {
        gave_up |= rank_gave_up(&model->ranks[i]);
        *has_all_exited &= model->ranks[i].fate == FATE_EXITED;
    }
    return !model->is_partial && (*has_all_exited || gave_up);
}

static bool was_closed(const DatasetUse *use)
{
    for (unsigned i = 0; i < use->views->len; i++)
        if (!((const Dataset *)use->views->pdata[i])->file->released)
            return false;
    return true;
}

/* A write to a dataset that was opened, and not created, belongs to the one creation of its name.
 * If there is none or several, it may be to any dataset of that file, through a link. */
static void check(Diagnosis *diagnosis)
{
    bool has_all_exited = false;
    if (!has_finished(diagnosis->model, &has_all_exited))
        return;
    const GPtrArray *uses = dataset_uses(diagnosis);
    g_autoptr(GHashTable) created = key_table_new((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) opened = key_table_new((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) unclear_files = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < uses->len; i++) {
        DatasetUse *use = uses->pdata[i];
        bool is_creation = call_creates(use->dataset->opened) && use->dataset->path;
        g_ptr_array_add(key_table_bucket(is_creation ? created : opened, name_of(use)), use);
    }
    for (unsigned i = 0; i < uses->len; i++) {
        const DatasetUse *use = uses->pdata[i];
        const GPtrArray *creations = key_table_get(created, name_of(use));
        if (!call_creates(use->dataset->opened) && use->writes->len > 0 &&
            (!creations || creations->len > 1))
            g_hash_table_add(unclear_files, (void *)use->dataset->file->inode);
    }
    for (unsigned i = 0; i < uses->len; i++) {
        const DatasetUse *use = uses->pdata[i];
        const GPtrArray *creations = key_table_get(created, name_of(use));
        if (creations && call_creates(use->dataset->opened) &&
            (has_all_exited || was_closed(use)) &&
            !g_hash_table_contains(unclear_files, (void *)use->dataset->file->inode))
            check_creation(diagnosis, use,
                           creations->len == 1 ? key_table_get(opened, name_of(use)) : NULL);
    }
}

const Rule unwritten_region = {
    .name = "unwritten-region",
    .role = ROLE_ALONE,
    .check = check,
    .summary = "Part of a new dataset is never written",
    .problem =
        "Elements that nobody writes read back as zeros, or as whatever was on the disk. It is a "
        "warning if the ranks divide a dimension among themselves and leave only a remainder at "
        "its end, or seams between their parts, narrower than the number of parts. Any other gap "
        "is advice, and only if the job reads it.",
    .fix = "Give the remainder of the division to some ranks, and take offsets from a prefix sum "
           "of the counts. If the gap is meant, set a fill value.",
    .exceptions =
        "A dataset with a fill value, a gap that the job writes later, a border on both sides, "
        "room left after steps that the ranks write in turn, and equal slots that the ranks fill "
        "to different lengths are not warned of. Nor is anything in a job that was cut off.",
};
