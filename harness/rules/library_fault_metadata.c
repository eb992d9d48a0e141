/* Recognises the library faults in handling metadata. Whether they strike depends on timing or on
 * what HDF5 has in its cache, so each is named only when the trace shows that it has. */
#include <inttypes.h>
#include <string.h>

#include "rules/divergence.h"
#include "rules/library_fault.h"

enum {
    MANY_CHUNKS = 16384,    /* in one file; the default cache overflows at some 50,000 */
    MANY_LOOKUPS = 100,     /* on each rank, before their cost is worth a word */
    MANY_ATTACHMENTS = 200, /* the list passes 4 KiB at about 250 */
};

#define LIST_SUFFIX "@REFERENCE_LIST"
#define LINK_REASON "unable to open external file, external link file name = '"

static const CollectiveCall *entry_at(const Sequence *sequence, int member, unsigned position)
{
    const GArray *calls = sequence->calls[member];
    return position < calls->len ? &g_array_index(calls, CollectiveCall, position) : NULL;
}

/* Whether every rank made this call alike, which clears the program of having sent them apart. */
static bool is_agreed(const Sequence *sequence, unsigned position)
{
    const CollectiveCall *first = entry_at(sequence, 0, position);
    for (int member = 1; first && member < sequence->group->size; member++) {
        const CollectiveCall *entry = entry_at(sequence, member, position);
        if (!entry || collective_difference(first, entry))
            return false;
    }
    return first;
}

static Raised *raise_on_all_ranks(const FaultSearch *search, const Sequence *sequence,
                                  unsigned position)
{
    const CollectiveCall *first = entry_at(sequence, 0, position);
    Raised *raised = raise_derailment(search, first->call);
    for (int member = 1; member < sequence->group->size; member++) {
        const Call *call = entry_at(sequence, member, position)->call;
        involve(raised, call->rank, span_at(search->diagnosis, call));
    }
    if (raised->finding->message)
        return NULL;
    finding_about(raised->finding, first->file, first->object);
    return raised;
}

static unsigned count_broadcasts(const Model *model, const Call *call)
{
    const GArray *steps = model->ranks[call->rank].steps;
    unsigned count = 0;
    for (unsigned i = call->first_step; i < call->last_step; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        count += step->posts && step->operation->call == CALL_MPI_Bcast;
    }
    return count;
}

static bool fails_in_broadcast(const Model *model, const Call *call)
{
    for (unsigned i = 0; call->state == RECORD_FAILED && i < model->failures->len; i++) {
        const Failure *failure = model->failures->pdata[i];
        if (failure->call->record == call->record)
            return strstr(failure->reason, "MPI_Bcast");
    }
    return false;
}

/* A rank broadcasts more often than one whose call succeeded, or gets a broadcast that is meant for
 * another entry of the cache. */
static bool has_lone_broadcast(const Model *model, const Sequence *sequence, unsigned position)
{
    unsigned fewest = UINT_MAX;
    unsigned most = 0;
    for (int member = 0; member < sequence->group->size; member++) {
        const Call *call = entry_at(sequence, member, position)->call;
        if (fails_in_broadcast(model, call))
            return true;
        unsigned count = count_broadcasts(model, call);
        most = MAX(most, count);
        if (call_succeeded(call))
            fewest = MIN(fewest, count);
    }
    return most > fewest;
}

static Word chunks_in_file(const Model *model, const OpenFile *file)
{
    Word total = 0;
    for (unsigned i = 0; i < model->datasets->len; i++) {
        const Dataset *dataset = model->datasets->pdata[i];
        Numbers chunk = dataset->file == file ? dataset_chunk(dataset) : (Numbers){0};
        Word count = chunk.count > 0;
        for (size_t dim = 0; dim < chunk.count; dim++)
            count *= (dataset->extent->dims.at[dim] + chunk.at[dim] - 1) / MAX(chunk.at[dim], 1);
        total += count;
    }
    return total;
}

static void check_broadcasts(const FaultSearch *search, const Sequence *sequence)
{
    unsigned position = 0;
    while (is_agreed(sequence, position) &&
           !has_lone_broadcast(search->diagnosis->model, sequence, position))
        position++;
    if (!is_agreed(sequence, position))
        return;
    const CollectiveCall *entry = entry_at(sequence, 0, position);
    Word chunks = chunks_in_file(search->diagnosis->model, entry->file);
    Raised *raised = chunks >= MANY_CHUNKS ? raise_on_all_ranks(search, sequence, position) : NULL;
    g_autofree char *call = collective_text(entry);
    if (raised)
        blame_library(search, raised->finding, LIBRARY_MANY_CHUNKS,
                      "the ranks' broadcasts in %s do not match, in a file of %" PRIu64 " chunks",
                      call, chunks);
}

static void check_shared_files(const FaultSearch *search,
                               void (*check)(const FaultSearch *, const Sequence *))
{
    const GPtrArray *sequences = search->diagnosis->model->sequences;
    for (unsigned i = 0; i < sequences->len; i++) {
        const Sequence *sequence = sequences->pdata[i];
        if (sequence->opened_in && sequence->group->size > 1)
            check(search, sequence);
    }
}

void find_lone_broadcasts(const FaultSearch *search)
{
    check_shared_files(search, check_broadcasts);
}

/* The position at which all ranks have created one scale's list of datasets many times over. */
static bool find_long_list(const Sequence *sequence, unsigned *position)
{
    g_autoptr(GHashTable) creations = g_hash_table_new(NULL, NULL);
    for (*position = 0; *position < sequence->calls[0]->len; ++*position) {
        const CollectiveCall *entry = entry_at(sequence, 0, *position);
        if (!entry->object || !call_creates(entry->call) ||
            !g_str_has_suffix(entry->object, LIST_SUFFIX))
            continue;
        if (!is_agreed(sequence, *position))
            return false;
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(creations, entry->object)) + 1;
        if (count == MANY_ATTACHMENTS)
            return true;
        g_hash_table_insert(creations, (void *)entry->object, GUINT_TO_POINTER(count));
    }
    return false;
}

/* Any call on the scale's attributes may have to read the garbled list. */
static bool is_on_scale(const char *object, const char *list)
{
    size_t length = strlen(list) - strlen(LIST_SUFFIX);
    return object && strncmp(object, list, length) == 0 && strchr("@", object[length]);
}

static bool stumbles_on_list(const Model *model, const CollectiveCall *creation)
{
    for (unsigned i = 0; i < model->failures->len; i++) {
        const Failure *failure = model->failures->pdata[i];
        if (failure->file == creation->file && failure->call->record > creation->call->record &&
            failure->was_printed && is_on_scale(failure->object, creation->object))
            return true;
    }
    const Rank *rank = &model->ranks[creation->call->rank];
    const GArray *lookups = creation->file->lookups;
    return rank->fate == FATE_CRASHED && rank->open_call && lookups &&
           g_str_has_prefix(call_name(rank->open_call), "H5A") &&
           is_on_scale(g_array_index(lookups, Lookup, lookups->len - 1).object, creation->object);
}

/* The ranks stay in step, until two of them rewrite the list with different lengths. */
static bool disagree_on_list(const Sequence *sequence, unsigned position)
{
    const char *list = entry_at(sequence, 0, position)->object;
    while (is_agreed(sequence, position))
        position++;
    for (int member = 0; member < sequence->group->size; member++) {
        const CollectiveCall *entry = entry_at(sequence, member, position);
        if (!entry || entry->object != list)
            return false;
    }
    return true;
}

static void check_scales(const FaultSearch *search, const Sequence *sequence)
{
    unsigned position = 0;
    if (!find_long_list(sequence, &position))
        return;
    bool has_stumbled = disagree_on_list(sequence, position);
    for (int member = 0; member < sequence->group->size && !has_stumbled; member++)
        has_stumbled =
            stumbles_on_list(search->diagnosis->model, entry_at(sequence, member, position));
    Raised *raised = has_stumbled ? raise_on_all_ranks(search, sequence, position) : NULL;
    const char *list = entry_at(sequence, 0, position)->object;
    if (raised)
        blame_library(search, raised->finding, LIBRARY_DIMENSION_SCALE,
                      "attaching the dimension scale %.*s fails after %d or more datasets",
                      (int)(strlen(list) - strlen(LIST_SUFFIX)), list, MANY_ATTACHMENTS);
}

void find_garbled_scales(const FaultSearch *search)
{
    check_shared_files(search, check_scales);
}

static bool any_lookup_communicates(const GArray *lookups)
{
    for (unsigned i = 0; i < lookups->len; i++) {
        const Call *call = g_array_index(lookups, Lookup, i).call;
        if (call->last_step != call->first_step)
            return true;
    }
    return false;
}

/* What a job has just created is in its cache, and so needs no reads. */
void find_ignored_requests(const FaultSearch *search)
{
    const GPtrArray *files = search->diagnosis->model->files;
    for (unsigned i = 0; i < files->len; i++) {
        const OpenFile *file = files->pdata[i];
        if (!file_is_shared(file) || !file->access->collective_reads || call_creates(file->open) ||
            !file->lookups || file->lookups->len < MANY_LOOKUPS ||
            any_lookup_communicates(file->lookups))
            continue;
        Finding *finding = raise_at(search->diagnosis, SEVERITY_ADVICE, file->open)->finding;
        if (finding->message)
            continue;
        finding_about(finding, file, NULL);
        blame_library(search, finding, LIBRARY_METADATA_IGNORED,
                      "each rank reads metadata for itself in %u opens and queries, although "
                      "collective reads were asked for",
                      file->lookups->len);
    }
}

/* A link to a file that is missing fails in the same words. HDF5 looks beside the linking file. */
static bool names_existing_file(const Failure *failure)
{
    if (!g_str_has_prefix(failure->reason, LINK_REASON) || !failure->file->path)
        return false;
    const char *quoted = failure->reason + strlen(LINK_REASON);
    g_autofree char *name = g_strndup(quoted, strcspn(quoted, "'"));
    g_autofree char *folder = g_path_get_dirname(failure->file->path);
    g_autofree char *path = g_canonicalize_filename(name, folder);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

void find_unfollowed_links(const FaultSearch *search)
{
    const GPtrArray *failures = search->diagnosis->model->failures;
    for (unsigned i = 0; i < failures->len; i++) {
        const Failure *failure = failures->pdata[i];
        if (!failure->file || !failure->file->sequence || !names_existing_file(failure))
            continue;
        Finding *finding = raise_at(search->diagnosis, SEVERITY_WARNING, failure->call)->finding;
        if (finding->message)
            continue;
        finding_about(finding, failure->file, failure->object);
        blame_library(search, finding, LIBRARY_EXTERNAL_LINK,
                      "%s cannot follow the external link %s, although its file is there",
                      call_name(failure->call), path_or(failure->object, "that it was given"));
    }
}
