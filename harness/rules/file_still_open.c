#include "model/order.h"
#include "rules/collision.h"

/* One rank's opens of one file, in order. */
typedef struct {
    const OpenFile *const *at;
    unsigned count;
} Opens;

static const OpenFile *first_open_after(Model *model, const Call *call, Opens opens)
{
    unsigned low = 0;
    for (unsigned high = opens.count; low < high;) {
        unsigned middle = (low + high) / 2;
        if (call_precedes(model, call, opens.at[middle]->open))
            high = middle;
        else
            low = middle + 1;
    }
    return low < opens.count && !(opens.at[low]->mode & FILE_SWMR) ? opens.at[low] : NULL;
}

static bool outlived_its_close(const OpenFile *file)
{
    return file->file_closed && file->file_closed != file->released;
}

/* MPI_Finalize also closes files, but that is too late for any hand-off. */
static bool is_closed_by_program(const OpenFile *file)
{
    return file->released && call_effect(file->released) != EFFECT_FINALIZE;
}

static bool sends_just_before_close(const Model *model, const OpenFile *writer)
{
    const GArray *steps = model->ranks[writer->open->rank].steps;
    for (unsigned i = writer->released->first_step; i-- > writer->open->last_step;) {
        OperationKind kind = g_array_index(steps, Step, i).operation->kind;
        if (kind != OPERATION_RECEIVE)
            return kind == OPERATION_SEND;
    }
    return false;
}

/* For an open that follows the writer's, and is not known to follow its close. A barrier before the
 * close may be there for another reason, but a message is a hand-off. */
static Severity severity_of(Model *model, const OpenFile *writer, const OpenFile *taker)
{
    return !is_closed_by_program(writer) || call_precedes(model, taker->open, writer->released) ||
                   opens_collided(model, writer, taker) || sends_just_before_close(model, writer)
               ? SEVERITY_ERROR
               : SEVERITY_ADVICE;
}

/* Returns the finding if it is new. */
static Finding *raise_for(Diagnosis *diagnosis, Severity severity, const Call *place,
                          const OpenFile *writer, const OpenFile *taker)
{
    Raised *raised = raise_at(diagnosis, severity, place);
    involve(raised, writer->open->rank, span_at(diagnosis, writer->open));
    involve(raised, taker->open->rank, span_at(diagnosis, taker->open));
    if (raised->finding->message)
        return NULL;
    finding_about(raised->finding, writer, NULL);
    return raised->finding;
}

static void report_leftover(Diagnosis *diagnosis, const OpenFile *writer, const OpenFile *taker)
{
    Finding *finding = raise_for(diagnosis, SEVERITY_ERROR, writer->file_closed, writer, taker);
    if (!finding)
        return;
    const char *object = path_or(writer->leftover, "an object in it");
    finding_say(
        finding,
        "rank %d hands %s on to rank %d, but %s has not closed it, because %s is still open",
        writer->open->rank, writer->name, taker->open->rank, call_name(writer->file_closed),
        object);
    finding_note(finding, locate(diagnosis, writer->leftover_open), "%s was opened here", object);
    finding_note(finding, locate(diagnosis, taker->open), "rank %d opens the file here%s",
                 taker->open->rank, taker->open->state == RECORD_FAILED ? ", and fails" : "");
    if (writer->released)
        finding_note(finding, locate(diagnosis, writer->released),
                     "the file is closed only by this %s", call_name(writer->released));
    finding_fix(finding,
                "close every group, dataset and attribute before H5Fclose; H5Pset_fclose_degree "
                "with H5F_CLOSE_SEMI turns a forgotten one into an error");
}

static void report_unclosed(Diagnosis *diagnosis, const OpenFile *writer, const OpenFile *taker)
{
    Finding *finding = raise_for(diagnosis, severity_of(diagnosis->model, writer, taker),
                                 taker->open, writer, taker);
    if (!finding)
        return;
    g_autofree char *holder = !file_is_shared(writer)
                                  ? g_strdup_printf("rank %d", writer->open->rank)
                                  : g_strdup("the MPI-IO driver");
    finding_say(finding, "rank %d opens %s while %s %s it open for writing", taker->open->rank,
                taker->name, holder,
                finding->severity == SEVERITY_ERROR ? "still has" : "may still have");
    finding_note(finding, locate(diagnosis, writer->open), "rank %d opened it here",
                 writer->open->rank);
    if (writer->released)
        finding_note(finding, locate(diagnosis, writer->released), "and closes it only here");
    finding_fix(finding, "close the file first, and only then send the message or pass the barrier "
                         "that lets the next rank open it");
}

static bool may_open_before_close(Model *model, const OpenFile *writer, const OpenFile *taker)
{
    if (!is_closed_by_program(writer) || call_precedes(model, taker->open, writer->released))
        return true;
    return !file_is_shared(writer) && !call_precedes_return(model, writer->released, taker->open) &&
           !(taker->failure && taker->failure->was_recovered);
}

typedef struct {
    const OpenFile *taker; /* NULL if none came too early */
    bool is_leftover;
} HandOff;

/* The taker's open follows a close that did not close, or else the writer's open but not its close.
 */
static HandOff find_hand_off(Model *model, const OpenFile *writer, Opens opens)
{
    const OpenFile *taker =
        outlived_its_close(writer) ? first_open_after(model, writer->file_closed, opens) : NULL;
    if (taker && !(writer->released && call_precedes(model, writer->released, taker->open)))
        return (HandOff){taker, true};
    taker = first_open_after(model, writer->open, opens);
    bool is_early = taker && may_open_before_close(model, writer, taker) &&
                    !write_side_by_side(model, writer, taker);
    return (HandOff){is_early ? taker : NULL, false};
}

/* A lone writer can hand its file on while open only if it communicates meanwhile. */
static bool may_hand_on_too_early(const OpenFile *file)
{
    return call_succeeded(file->open) && !file->has_failed_close &&
           (file->mode & (FILE_WRITABLE | FILE_SWMR)) == FILE_WRITABLE &&
           (file_is_shared(file) || !file->released ||
            file->released->first_step > file->open->last_step);
}

static bool is_member(const Group *group, int rank)
{
    for (int member = 0; member < group->size; member++)
        if (group->world_ranks[member] == rank)
            return true;
    return false;
}

/* Within one process HDF5 shares a file between its opens, but only if they use the same driver. So
 * each rank with a shared file answers for itself, and the first also for the ranks outside. */
static bool answers_for(const OpenFile *writer, int rank)
{
    if (!file_is_shared(writer))
        return rank != writer->open->rank;
    return rank == writer->open->rank ||
           (writer->member == 0 && !is_member(writer->sequence->group, rank));
}

/* Only the first to come is reported: the others follow it. */
static void check_writer(Diagnosis *diagnosis, const OpenFile *writer, const GPtrArray *by_rank)
{
    Model *model = diagnosis->model;
    HandOff first = {0};
    for (unsigned i = 0; by_rank && i < by_rank->len; i++) {
        const GPtrArray *opens = by_rank->pdata[i];
        const OpenFile *const *at = (const OpenFile *const *)opens->pdata;
        HandOff next = answers_for(writer, at[0]->open->rank)
                           ? find_hand_off(model, writer, (Opens){at, opens->len})
                           : (HandOff){0};
        if (next.taker &&
            (!first.taker || call_precedes(model, next.taker->open, first.taker->open)))
            first = next;
    }
    if (first.taker && order_gap(model))
        not_checked(diagnosis, "whether files are closed before they are handed on, because of %s",
                    order_gap(model));
    else if (first.taker)
        (first.is_leftover ? report_leftover : report_unclosed)(diagnosis, writer, first.taker);
}

/* A file that ranks have open together is checked only against lone opens. */
static Key rivals_key(const OpenFile *file, bool only_lone)
{
    return (Key){{(Word)file->path, file->inode, only_lone}};
}

static void index_open(Model *model, GPtrArray *by_rank, OpenFile *file)
{
    const GPtrArray *last = by_rank->len > 0 ? by_rank->pdata[by_rank->len - 1] : NULL;
    if (!last || ((const OpenFile *)last->pdata[0])->open->rank != file->open->rank)
        g_ptr_array_add(by_rank, model_pointers(model));
    g_ptr_array_add(by_rank->pdata[by_rank->len - 1], file);
}

static void check(Diagnosis *diagnosis)
{
    const GPtrArray *files = diagnosis->model->files;
    g_autoptr(GHashTable) opens = key_table_new((GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < files->len; i++) {
        OpenFile *file = files->pdata[i];
        index_open(diagnosis->model, key_table_bucket(opens, rivals_key(file, false)), file);
        if (!file_is_shared(file))
            index_open(diagnosis->model, key_table_bucket(opens, rivals_key(file, true)), file);
    }
    for (unsigned i = 0; i < files->len; i++) {
        const OpenFile *file = files->pdata[i];
        if (file->path && may_hand_on_too_early(file))
            check_writer(diagnosis, file,
                         key_table_get(opens, rivals_key(file, file_is_shared(file))));
    }
}

const Rule file_still_open = {
    .name = "file-still-open",
    .role = ROLE_MISTAKE,
    .check = check,
    .summary = "A file is handed to another rank while its writer still has it open",
    .problem =
        "With a serial driver, H5Fclose succeeds even if a group, dataset or attribute is still "
        "open, and the file stays open until that is closed too. Until then its lock is held and "
        "its contents may be unwritten. The next rank's open fails; or, where locks do not reach, "
        "it works on half a file, and the two overwrite each other's changes.",
    .fix = "Close everything in the file, and then the file, before telling the next rank. "
           "H5F_CLOSE_SEMI makes H5Fclose fail when something is left.",
    .exceptions = "Ranks may take turns on a file, and any number may read it at once. SWMR is "
                  "made for one writer beside readers. Turns that are arranged outside MPI cannot "
                  "be seen, and get advice.",
};
