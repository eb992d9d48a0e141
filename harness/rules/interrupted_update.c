#include "rules/renames.h"
#include "rules/rule.h"

enum { MAX_FILES_NAMED = 16 };

/* "part" and "temp" count only after a dot, as they also stand for partition and temperature. */
static bool is_temporary(const char *name)
{
    return g_regex_match_simple("\\.(temp|part|partial)(\\.|$)|(^|[._-])tmp([\\d._-]|$)", name,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* The name under which readers will find the file; NULL for a temporary that was not published. */
static const char *public_name(Renames *renames, const OpenFile *file)
{
    g_autofree char *base = g_path_get_basename(file->name);
    if (!is_temporary(base))
        return file->name;
    const char *name = renamed_to(renames, file);
    return name && !is_temporary(name) ? name : NULL;
}

static bool was_left_open(const Model *model, const OpenFile *file)
{
    const Rank *rank = &model->ranks[file->open->rank];
    bool died =
        rank->fate == FATE_KILLED || rank->fate == FATE_CRASHED || rank->fate == FATE_ABORTED;
    return died && !rank->gap && file->mode & FILE_WRITABLE && !(file->mode & FILE_SWMR) &&
           call_succeeded(file->open) && !file->released;
}

static void describe(Diagnosis *diagnosis, const OpenFile *file, const char *name, Finding *finding)
{
    const Rank *rank = &diagnosis->model->ranks[file->open->rank];
    bool is_new = call_table[file->open->id].flags & CREATES;
    g_autofree char *who = file->sequence && file->sequence->group->size > 1
                               ? g_strdup("the job")
                               : g_strdup_printf("rank %d", file->open->rank);
    finding_about(finding, file, NULL);
    finding_say(finding, "%s stopped with %s open for writing, so the file cannot be trusted%s",
                who, name, is_new ? "" : ", not even for what it held before");
    if (name != file->name)
        finding_note(finding, NULL, "it was opened as %s, and renamed before it was closed",
                     file->name);
    if (rank->open_call && !diagnosis->is_deadlocked)
        finding_note(finding, locate(diagnosis, rank->open_call), "rank %d was inside this %s",
                     file->open->rank, call_name(rank->open_call));
    finding_fix(
        finding,
        "write to a copy named *.tmp, then close it, fsync it and rename it over the original");
}

static void check(Diagnosis *diagnosis)
{
    g_autoptr(Renames) renames = renames_new();
    const GPtrArray *files = diagnosis->model->files;
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < files->len; i++) {
        const OpenFile *file = files->pdata[i];
        const char *name =
            was_left_open(diagnosis->model, file) ? public_name(renames, file) : NULL;
        if (!name)
            continue;
        Raised *raised = raise_at(diagnosis, SEVERITY_ERROR, file->open);
        raised->spans[file->open->rank] = span_at_end();
        bool is_unnamed = g_hash_table_add(named, (void *)(file->path ? file->path : file->name));
        if (!raised->finding->message)
            describe(diagnosis, file, name, raised->finding);
        else if (is_unnamed && g_hash_table_size(named) <= MAX_FILES_NAMED)
            finding_note(raised->finding, NULL, "nor can %s, which rank %d had open", name,
                         file->open->rank);
        else if (is_unnamed && g_hash_table_size(named) == MAX_FILES_NAMED + 1)
            finding_note(raised->finding, NULL,
                         "nor can the other files that were opened on this line and not closed");
    }
}

const Rule interrupted_update = {
    .name = "interrupted-update",
    .role = ROLE_DAMAGE,
    .check = check,
    .summary = "A rank died with a file open for writing",
    .problem = "HDF5 has no journal. It updates its indexes in place, with several writes, and a "
               "process that dies between two of them leaves the file inconsistent. That can take "
               "objects with it that were written and closed long before.",
    .fix = "Update a copy, then close it, fsync it and rename it over the original. Or write each "
           "checkpoint to a new file.",
    .exceptions = "A temporary file is left out unless it has been renamed: one with tmp as a word "
                  "of its name, or .temp, .part or .partial in it. So is a file opened for SWMR.",
};
