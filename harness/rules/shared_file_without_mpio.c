/* The opens of one file are put in the order in which they happened, and each is compared with the
 * latest writer before it; a writer also with the readers since. If all those pairs take turns, so
 * do all the others. */
#include "model/order.h"
#include "rules/collision.h"

typedef struct {
    Diagnosis *diagnosis;
    GHashTable *members; /* the Sequence of a file that ranks opened together -> its OpenFiles */
} Search;

static bool writes(const OpenFile *file)
{
    return file->mode & FILE_WRITABLE;
}

/* Whether some rank had returned from `earlier`'s open, or from its close, before `later` opened.
 * A collective open or close holds all its ranks. */
static bool comes_before(const Search *search, const OpenFile *earlier, bool is_close,
                         const OpenFile *later)
{
    const GPtrArray *members =
        file_is_shared(earlier) ? key_table_get(search->members, (Key){{(Word)earlier->sequence}})
                                : NULL;
    for (unsigned i = 0; i < (members ? members->len : 1); i++) {
        const OpenFile *own = members ? members->pdata[i] : earlier;
        const Call *call = is_close && !own->failure ? own->released : own->open;
        if (call && (file_is_shared(later) ? call_precedes_return : call_precedes)(
                        search->diagnosis->model, call, later->open))
            return true;
    }
    return false;
}

/* A writer's open that comes first is a hand-off, and file-still-open judges it. */
static bool is_turn_of(const Search *search, const OpenFile *later, const OpenFile *earlier)
{
    bool hands_off = writes(earlier) &&
                     !write_side_by_side(search->diagnosis->model, earlier, later) &&
                     !(file_is_shared(earlier) && file_is_shared(later));
    return comes_before(search, earlier, !hands_off, later);
}

static Severity severity_of(const Search *search, const OpenFile *a, const OpenFile *b)
{
    bool both_create = call_creates(a->open) && call_creates(b->open);
    bool is_proven =
        (!a->released || call_precedes(search->diagnosis->model, b->open, a->released)) &&
        (!b->released || call_precedes(search->diagnosis->model, a->open, b->released));
    if (both_create || is_proven || opens_collided(search->diagnosis->model, a, b))
        return SEVERITY_ERROR;
    return SEVERITY_ADVICE;
}

static void describe(Diagnosis *diagnosis, Finding *finding, const OpenFile *a, const OpenFile *b)
{
    bool has_serial = !a->sequence || !b->sequence;
    finding_about(finding, a, NULL);
    finding_say(finding, "ranks %d and %d %s %s open at once, %s for writing, with %s",
                MIN(a->open->rank, b->open->rank), MAX(a->open->rank, b->open->rank),
                finding->severity == SEVERITY_ERROR ? "have" : "may have", a->name,
                writes(a) && writes(b) ? "both" : "one",
                has_serial ? "a serial driver" : "separate communicators");
    if (locate(diagnosis, a->open) != locate(diagnosis, b->open))
        finding_note(finding, locate(diagnosis, b->open), "rank %d opens it here", b->open->rank);
    if (finding->severity != SEVERITY_ERROR)
        finding_note(finding, NULL, "they did not meet this time, but no MPI message orders them");
    finding_fix(finding,
                "open it together, with H5Pset_fapl_mpio on one communicator; or give each "
                "rank a file of its own; or take turns, with a message after each close");
}

typedef struct {
    const OpenFile *a, *b;
    Severity severity;
} Conflict;

static void compare(const Search *search, const OpenFile *a, const OpenFile *b, GArray *conflicts)
{
    bool is_one_process =
        a->open->rank == b->open->rank && !file_is_shared(a) && !file_is_shared(b);
    bool is_one_group = a->sequence && b->sequence && a->sequence->group == b->sequence->group;
    if (is_one_process || is_one_group || (a->failure && b->failure) || is_turn_of(search, b, a) ||
        is_turn_of(search, a, b))
        return;
    const char *gap = order_gap(search->diagnosis->model);
    if (gap)
        not_checked(search->diagnosis, "whether ranks take turns on a file, because of %s", gap);
    else
        g_array_append_vals(conflicts, &(Conflict){a, b, severity_of(search, a, b)}, 1);
}

/* The finding lies at the open of the higher rank, which unlike the later one is the same in every
 * run. It has the severity of the file's worst conflict. */
static void report(Diagnosis *diagnosis, const GArray *conflicts)
{
    Severity worst = SEVERITY_ADVICE;
    for (unsigned i = 0; i < conflicts->len; i++)
        worst = MIN(worst, g_array_index(conflicts, Conflict, i).severity);
    for (unsigned i = 0; i < conflicts->len; i++) {
        Conflict conflict = g_array_index(conflicts, Conflict, i);
        bool is_reversed = conflict.b->open->rank > conflict.a->open->rank;
        const OpenFile *a = is_reversed ? conflict.b : conflict.a;
        const OpenFile *b = is_reversed ? conflict.a : conflict.b;
        Raised *raised = raise_at(diagnosis, worst, a->open);
        raised->calls = 1;
        involve(raised, b->open->rank, span_at(diagnosis, b->open));
        if (!raised->finding->message)
            describe(diagnosis, raised->finding, a, b);
    }
}

static int compare_clocks(const void *a, const void *b)
{
    int64_t first = (*(const OpenFile *const *)a)->held_from;
    int64_t second = (*(const OpenFile *const *)b)->held_from;
    return (first > second) - (first < second);
}

static int compare_by_messages(const void *a, const void *b, void *model)
{
    return compare_calls_in_time(model, (*(const OpenFile *const *)a)->open,
                                 (*(const OpenFile *const *)b)->open);
}

/* A host's clock also puts side by side the opens that met, but says nothing of another host's. */
static void sort_in_time(Model *model, GPtrArray *opens)
{
    unsigned alike = 1;
    while (alike < opens->len && opens_share_host(model, opens->pdata[0], opens->pdata[alike]))
        alike++;
    if (alike == opens->len)
        g_ptr_array_sort(opens, compare_clocks);
    else
        g_ptr_array_sort_with_data(opens, compare_by_messages, model);
}

static void check_file(const Search *search, GPtrArray *opens)
{
    g_autoptr(GArray) conflicts = g_array_new(FALSE, FALSE, sizeof(Conflict));
    sort_in_time(search->diagnosis->model, opens);
    const OpenFile *writer = NULL;
    unsigned first_since = 0;
    for (unsigned i = 0; i < opens->len; i++) {
        const OpenFile *file = opens->pdata[i];
        if (writer)
            compare(search, writer, file, conflicts);
        if (writes(file) && file->failure && first_since < i)
            compare(search, opens->pdata[first_since], file, conflicts);
        if (!writes(file) || file->failure)
            continue;
        for (; first_since < i; first_since++)
            compare(search, opens->pdata[first_since], file, conflicts);
        first_since = i + 1;
        writer = file;
    }
    report(search->diagnosis, conflicts);
}

static bool counts(const Model *model, const OpenFile *file)
{
    return file->member == 0 && !file->has_failed_close && !(file->mode & FILE_SWMR) &&
           !file->access->is_in_memory &&
           (call_succeeded(file->open) || open_was_refused(model, file));
}

/* An open that came before the file existed is known only by where it looked. */
static void check(Diagnosis *diagnosis)
{
    Model *model = diagnosis->model;
    g_autoptr(GHashTable) members = key_table_new((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) created = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < model->files->len; i++) {
        OpenFile *file = model->files->pdata[i];
        if (file_is_shared(file))
            g_ptr_array_add(key_table_bucket(members, (Key){{(Word)file->sequence}}), file);
        if (file->path && call_creates(file->open))
            g_hash_table_insert(created, (void *)file->path, file);
    }
    g_autoptr(GHashTable) by_identity = key_table_new((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) lists = g_ptr_array_new();
    for (unsigned i = 0; i < model->files->len; i++) {
        OpenFile *file = model->files->pdata[i];
        const OpenFile *real = file->path ? file : g_hash_table_lookup(created, file->sought);
        if (!real || !counts(model, file))
            continue;
        GPtrArray *opens = key_table_bucket(by_identity, (Key){{(Word)real->path, real->inode}});
        if (opens->len == 1)
            g_ptr_array_add(lists, opens);
        g_ptr_array_add(opens, file);
    }
    for (unsigned i = 0; i < lists->len; i++)
        check_file(&(Search){diagnosis, members}, lists->pdata[i]);
}

const Rule shared_file_without_mpio = {
    .name = "shared-file-without-mpio",
    .role = ROLE_MISTAKE,
    .check = check,
    .summary = "Ranks have one file open at once, without opening it together",
    .problem =
        "Each open with a serial driver, or on another communicator, has its own idea of the "
        "file's "
        "structure. If one of them writes, the lock makes the others fail; where there is no lock, "
        "they overwrite each other. It is an error if both create the file, if messages prove that "
        "both hold it, or if they met in this run. Opens that merely have no message between them "
        "get advice, as they may be guarded by a lock file or by trying again.",
    .fix =
        "Pass H5Fcreate or H5Fopen a property list set up by H5Pset_fapl_mpio, on a communicator "
        "of all the ranks that use the file.",
    .exceptions = "Ranks may take turns, and any number may read at once. SWMR is made for one "
                  "writer beside readers. Turns that are arranged outside MPI cannot be seen.",
};
