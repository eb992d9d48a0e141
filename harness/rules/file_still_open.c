#include "model/key.h"
#include "model/order.h"
#include "rules/rule.h"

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

/* Returns the finding if it is new. */
static Finding *raise_for(Diagnosis *diagnosis, const Call *place, const OpenFile *writer,
                          const OpenFile *taker)
{
    Raised *raised = raise_at(diagnosis, SEVERITY_ERROR, place);
    involve(raised, writer->open->rank, span_at(diagnosis, writer->open));
    involve(raised, taker->open->rank, span_at(diagnosis, taker->open));
    if (raised->finding->message)
        return NULL;
    finding_about(raised->finding, writer, NULL);
    return raised->finding;
}

static void report_leftover(Diagnosis *diagnosis, const OpenFile *writer, const OpenFile *taker)
{
    Finding *finding = raise_for(diagnosis, writer->file_closed, writer, taker);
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
                 taker->open->rank,
                 taker->open->record->state == RECORD_FAILED ? ", and fails" : "");
    if (writer->released)
        finding_note(finding, locate(diagnosis, writer->released),
                     "the file is closed only by this %s", call_name(writer->released));
    finding_fix(finding,
                "close every group, dataset and attribute before H5Fclose; H5Pset_fclose_degree "
                "with H5F_CLOSE_SEMI turns a forgotten one into an error");
}

static void report_unclosed(Diagnosis *diagnosis, const OpenFile *writer, const OpenFile *taker)
{
    Finding *finding = raise_for(diagnosis, taker->open, writer, taker);
    if (!finding)
        return;
    finding_say(finding, "rank %d opens %s while rank %d still has it open for writing",
                taker->open->rank, taker->name, writer->open->rank);
    finding_note(finding, locate(diagnosis, writer->open), "rank %d opened it here",
                 writer->open->rank);
    if (writer->released)
        finding_note(finding, locate(diagnosis, writer->released), "and closes it only here");
    finding_fix(finding,
                "close the file before the message or barrier that lets the next rank open it");
}

/* Ranks may also hand a file on by means that we cannot see, such as a flag file. So an open must
 * follow a close that did not close, or lie provably between the writer's open and its close. */
static void check_hand_off(Diagnosis *diagnosis, const OpenFile *writer, Opens opens)
{
    Model *model = diagnosis->model;
    const OpenFile *taker =
        outlived_its_close(writer) ? first_open_after(model, writer->file_closed, opens) : NULL;
    bool is_leftover =
        taker && !(writer->released && call_precedes(model, writer->released, taker->open));
    if (!is_leftover) {
        taker = first_open_after(model, writer->open, opens);
        if (!taker ||
            (is_closed_by_program(writer) && !call_precedes(model, taker->open, writer->released)))
            return;
    }
    if (order_gap(model))
        not_checked(diagnosis, "whether files are closed before they are handed on, because of %s",
                    order_gap(model));
    else
        (is_leftover ? report_leftover : report_unclosed)(diagnosis, writer, taker);
}

static bool may_hand_on_too_early(const OpenFile *file)
{
    bool is_lone_writer = call_succeeded(file->open) &&
                          (file->mode & (FILE_WRITABLE | FILE_SWMR)) == FILE_WRITABLE &&
                          (!file->sequence || file->sequence->group->size == 1);
    return is_lone_writer &&
           (!file->released || file->released->first_step > file->open->last_step);
}

static void check_writer(Diagnosis *diagnosis, const OpenFile *writer, const GPtrArray *all_opens)
{
    const OpenFile *const *at = (const OpenFile *const *)all_opens->pdata;
    if (at[0]->open->rank == at[all_opens->len - 1]->open->rank)
        return;
    for (unsigned first = 0, end = 0; first < all_opens->len; first = end) {
        while (end < all_opens->len && at[end]->open->rank == at[first]->open->rank)
            end++;
        if (at[first]->open->rank != writer->open->rank)
            check_hand_off(diagnosis, writer, (Opens){at + first, end - first});
    }
}

static Key identity_of(const OpenFile *file)
{
    return (Key){{(Word)file->path, file->inode}};
}

static void check(Diagnosis *diagnosis)
{
    const GPtrArray *files = diagnosis->model->files;
    g_autoptr(GHashTable) opens = key_table_new((GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < files->len; i++)
        g_ptr_array_add(key_table_bucket(opens, identity_of(files->pdata[i])), files->pdata[i]);
    for (unsigned i = 0; i < files->len; i++) {
        const OpenFile *file = files->pdata[i];
        if (file->path && may_hand_on_too_early(file))
            check_writer(diagnosis, file, key_table_get(opens, identity_of(file)));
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
                  "made for one writer beside readers.",
};
