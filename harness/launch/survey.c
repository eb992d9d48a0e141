#include "launch/survey.h"

#include "launch/trace_jobs.h"
#include "launch/watchdog.h"
#include "launch/witness.h"
#include "rules/ranks.h"
#include "trace/process.h"

/* In seconds. Slurm may kill a witness before its last word, so that is not awaited for long. */
static const double LAST_WORD_LIMIT = 1;

typedef struct {
    const char *folder;
    bool is_own_job; /* its ranks on this host have no witness but us */
    uint64_t question;
    GHashTable *testimonies;
    Survey *survey;
} Inquiry;

static void inquiry_clear(Inquiry *inquiry)
{
    g_clear_pointer(&inquiry->testimonies, g_hash_table_unref);
    g_clear_pointer(&inquiry->survey, survey_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inquiry, inquiry_clear)

static Survey *survey_new(void)
{
    return g_memdup2(&(Survey){.notes = g_ptr_array_new_with_free_func(g_free)}, sizeof(Survey));
}

void survey_free(Survey *survey)
{
    g_clear_pointer(&survey->traces, g_ptr_array_unref);
    g_ptr_array_unref(survey->notes);
    g_free(survey);
}

static bool has_answered(const Inquiry *inquiry, const Testimony *testimony)
{
    return inquiry->question && testimony->question == inquiry->question;
}

static gboolean is_awaited(void *key, void *value, void *data)
{
    const Testimony *testimony = value;
    const Inquiry *inquiry = data;
    if (testimony->phase == PHASE_GONE || has_answered(inquiry, testimony))
        return false;
    Presence presence = presence_of(key);
    return presence == PROCESS_ELSEWHERE || (presence == PROCESS_ALIVE && !inquiry->is_own_job);
}

/* Waits for each witness to say that its rank is gone, or in a job that may be running, to answer.
 * Either way it has sent the trace first. */
static void hear_witnesses(Inquiry *inquiry, bool may_be_running)
{
    inquiry->testimonies = testimonies_read(inquiry->folder);
    if (!g_hash_table_find(inquiry->testimonies, is_awaited, inquiry))
        return;
    int ranks = (int)g_hash_table_size(inquiry->testimonies);
    inquiry->question = may_be_running ? question_ask(inquiry->folder) : 0;
    double limit = inquiry->question ? witness_answer_limit(ranks) : LAST_WORD_LIMIT;
    double deadline = seconds_now() + limit;
    do {
        pause_for(MIN(witness_interval(ranks), limit) / 4);
        g_hash_table_unref(inquiry->testimonies);
        inquiry->testimonies = testimonies_read(inquiry->folder);
    } while (g_hash_table_find(inquiry->testimonies, is_awaited, inquiry) &&
             seconds_now() < deadline);
}

static bool open_traces(Inquiry *inquiry, GError **error)
{
    g_clear_pointer(&inquiry->survey->traces, g_ptr_array_unref);
    inquiry->survey->traces = trace_open_folder(inquiry->folder, error);
    return inquiry->survey->traces;
}

static bool has_arrived(const Trace *trace, const Testimony *testimony)
{
    uint64_t ours = header_activity(&trace->header);
    uint64_t theirs = header_activity(&testimony->header);
    return ours > theirs ||
           (ours == theirs && (!testimony->digest || testimony->digest == trace_digest(trace)));
}

/* The model then makes no finding out of what such a trace lacks. */
static void mark_stale_traces(const Inquiry *inquiry)
{
    const GPtrArray *traces = inquiry->survey->traces;
    for (unsigned i = 0; i < traces->len; i++) {
        Trace *trace = traces->pdata[i];
        const Testimony *testimony = g_hash_table_lookup(inquiry->testimonies, &trace->header);
        if (testimony && !trace->header.stopped[0] && !has_arrived(trace, testimony))
            g_strlcpy(trace->header.stopped,
                      "the trace is cut short or damaged, or has not all arrived from its host",
                      sizeof trace->header.stopped);
    }
}

static bool has_ended_by_itself(const TraceHeader *header)
{
    return header->flags & (TRACE_EXITED | TRACE_MPI_ABORT) || header->signal;
}

/* A job that is killed at work may leave traces that look like a deadlock: one rank in a send that
 * was about to return, say. Only its witnesses can tell the two apart. */
static void judge_ended_job(const Inquiry *inquiry)
{
    Survey *survey = inquiry->survey;
    g_autoptr(Ranks) silent = ranks_new();
    bool was_all_killed = true;
    bool was_watched = false;
    bool was_all_still = true;
    for (unsigned i = 0; i < survey->traces->len; i++) {
        const TraceHeader *header = &((const Trace *)survey->traces->pdata[i])->header;
        const Testimony *testimony = g_hash_table_lookup(inquiry->testimonies, header);
        if (header->rank < 0)
            continue;
        if (!has_ended_by_itself(header) && presence_of(header) == PROCESS_ELSEWHERE &&
            (!testimony || testimony->phase == PHASE_RUNNING))
            ranks_add(silent, header->rank);
        was_all_killed &= !has_ended_by_itself(header);
        was_watched |= testimony != NULL;
        was_all_still &= testimony && testimony->stance == STANCE_STILL &&
                         header_activity(&testimony->header) == header_activity(header);
    }
    if (silent->len > 0 || (was_all_killed && was_watched))
        survey->flags = was_all_still && silent->len == 0 ? MODEL_SEEN_STILL : MODEL_SEEN_MOVING;
    g_autofree char *ranks = silent->len > 0 && !inquiry->is_own_job ? ranks_text(silent) : NULL;
    if (ranks)
        g_ptr_array_add(survey->notes,
                        g_strdup_printf("%s ran on another host and gave no sign of life or of an "
                                        "end, so no deadlock can be proven; if the job is still "
                                        "running, the traces here are out of date",
                                        ranks));
}

static Survey *conclude(Inquiry *inquiry, int ranks)
{
    traces_keep_one_if_split(inquiry->survey->traces, ranks);
    mark_stale_traces(inquiry);
    return g_steal_pointer(&inquiry->survey);
}

Survey *survey_own_job(const char *folder, int ranks, JobEnding ending, GError **error)
{
    static const unsigned flags[] = {[JOB_DEADLOCKED] = MODEL_SEEN_STILL,
                                     [JOB_TIMED_OUT] = MODEL_SEEN_MOVING,
                                     [JOB_INTERRUPTED] = MODEL_SEEN_MOVING,
                                     [JOB_RUNNING] = MODEL_SEEN_MOVING | MODEL_RUNS_ELSEWHERE};
    g_auto(Inquiry) inquiry = {.folder = folder, .is_own_job = true, .survey = survey_new()};
    hear_witnesses(&inquiry, ending == JOB_RUNNING);
    if (!open_traces(&inquiry, error))
        return NULL;
    inquiry.survey->flags = flags[ending];
    if (ending == JOB_FINISHED)
        judge_ended_job(&inquiry);
    return conclude(&inquiry, ranks);
}

static bool choose_job(Inquiry *inquiry, unsigned nth, uint64_t *job, GError **error)
{
    g_autoptr(GArray) jobs = traces_list_jobs(inquiry->survey->traces);
    if (jobs->len == 0)
        g_set_error(error, TRACE_ERROR, 0,
                    "%s holds no traces; give the folder that h5clinic record wrote to, or the "
                    "folder 'trace' among the reports of h5clinic run",
                    inquiry->folder);
    else if (nth > jobs->len)
        g_set_error(error, TRACE_ERROR, 0, "%s holds no job %u; give --job a number up to %u",
                    inquiry->folder, nth, jobs->len);
    if (jobs->len == 0 || nth > jobs->len)
        return false;
    nth = nth > 0 ? nth : jobs->len;
    *job = g_array_index(jobs, uint64_t, nth - 1);
    traces_keep_job(inquiry->survey->traces, *job);
    if (jobs->len > 1)
        g_ptr_array_add(inquiry->survey->notes,
                        g_strdup_printf("%s holds %u jobs, and only job %u was analysed; --job 1 "
                                        "is the earliest",
                                        inquiry->folder, jobs->len, nth));
    return true;
}

static bool is_running(const Inquiry *inquiry, uint64_t job)
{
    GHashTableIter next;
    void *value = NULL;
    for (g_hash_table_iter_init(&next, inquiry->testimonies);
         g_hash_table_iter_next(&next, NULL, &value);) {
        const Testimony *testimony = value;
        if (testimony->header.job == job && testimony->phase != PHASE_GONE &&
            has_answered(inquiry, testimony))
            return true;
    }
    const GPtrArray *traces = inquiry->survey->traces;
    for (unsigned i = 0; i < traces->len; i++)
        if (presence_of(&((const Trace *)traces->pdata[i])->header) == PROCESS_ALIVE)
            return true;
    return false;
}

/* The proof may have come from later traces than those we hold. */
static bool judge_running_job(Inquiry *inquiry, uint64_t job, GError **error)
{
    Survey *survey = inquiry->survey;
    int ranks = 0;
    for (unsigned i = 0; i < survey->traces->len; i++)
        ranks = MAX(ranks, ((const Trace *)survey->traces->pdata[i])->header.size);
    bool is_deadlocked =
        ranks > 0 && watchdog_visit(inquiry->folder, job, ranks, witness_patience(false));
    survey->flags = MODEL_RUNS_ELSEWHERE | (is_deadlocked ? MODEL_SEEN_STILL : MODEL_SEEN_MOVING);
    if (is_deadlocked && !open_traces(inquiry, error))
        return false;
    traces_keep_job(survey->traces, job);
    return true;
}

Survey *survey_recorded_job(const char *folder, unsigned nth, GError **error)
{
    g_auto(Inquiry) inquiry = {.folder = folder, .survey = survey_new()};
    uint64_t job = 0;
    hear_witnesses(&inquiry, true);
    if (!open_traces(&inquiry, error) || !choose_job(&inquiry, nth, &job, error))
        return NULL;
    if (!is_running(&inquiry, job))
        judge_ended_job(&inquiry);
    else if (!judge_running_job(&inquiry, job, error))
        return NULL;
    return conclude(&inquiry, 0);
}
