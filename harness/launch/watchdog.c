#include "launch/watchdog.h"

#include "launch/trace_jobs.h"
#include "launch/witness.h"
#include "model/deadlock.h"
#include "trace/process.h"

struct Watchdog {
    char *folder;
    int ranks;
    double patience;
    bool is_visitor; /* the folder may hold other jobs than `job`, and we testify for none */
    uint64_t job;
    GHashTable *witnesses; /* of the ranks on this host, by pid */
    GHashTable *elsewhere; /* the other ranks' testimonies */
    double next_reading, next_examination, examination_seconds;

    /* About this quiet spell. */
    uint64_t activity;
    double quiet_since;
    uint64_t question;
    double next_question, answer_limit;
    bool is_examined; /* and found not to be a deadlock */
};

/* What the testimonies come to. */
typedef struct {
    int ranks, moving, still, confirmed;
    int at_work; /* outside MPI */
    uint64_t activity;
} Tally;

Watchdog *watchdog_new(const char *trace_folder, int ranks, double patience)
{
    Watchdog *watchdog = g_new(Watchdog, 1);
    *watchdog = (Watchdog){
        .folder = g_strdup(trace_folder),
        .ranks = ranks,
        .patience = patience,
        .witnesses = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)witness_free),
        .elsewhere = g_hash_table_new(NULL, NULL),
        .activity = UINT64_MAX};
    return watchdog;
}

static GPtrArray *open_traces(const Watchdog *watchdog)
{
    GPtrArray *traces = trace_open_folder(watchdog->folder, NULL);
    if (traces && watchdog->is_visitor)
        traces_keep_job(traces, watchdog->job);
    return traces;
}

static bool is_here(const TraceHeader *header)
{
    return presence_of(header) != PROCESS_ELSEWHERE;
}

static void find_ranks_here(Watchdog *watchdog)
{
    g_autoptr(GPtrArray) traces = open_traces(watchdog);
    for (unsigned i = 0; traces && i < traces->len; i++) {
        const Trace *trace = traces->pdata[i];
        void *key = GINT_TO_POINTER(trace->header.pid);
        if (trace->header.rank >= 0 && is_here(&trace->header) &&
            !g_hash_table_contains(watchdog->witnesses, key))
            g_hash_table_insert(watchdog->witnesses, key,
                                witness_new(&trace->header,
                                            watchdog->is_visitor ? NULL : watchdog->folder,
                                            watchdog->patience));
    }
}

static gboolean is_no_rank_elsewhere(void *key, void *value, void *data)
{
    (void)value;
    const TraceHeader *header = key;
    const Watchdog *watchdog = data;
    return header->rank < 0 || (watchdog->is_visitor && header->job != watchdog->job) ||
           is_here(header);
}

static void read_folder(Watchdog *watchdog)
{
    unsigned here = g_hash_table_size(watchdog->witnesses);
    if (here >= (unsigned)watchdog->ranks || seconds_now() < watchdog->next_reading)
        return;
    watchdog->next_reading = seconds_now() + witness_interval(watchdog->ranks) / 2;
    g_hash_table_unref(watchdog->elsewhere);
    watchdog->elsewhere = testimonies_read(watchdog->folder);
    g_hash_table_foreach_remove(watchdog->elsewhere, is_no_rank_elsewhere, watchdog);
    if (here + g_hash_table_size(watchdog->elsewhere) < (unsigned)watchdog->ranks)
        find_ranks_here(watchdog);
}

static void count(Tally *tally, const Testimony *testimony, bool is_confirmed)
{
    tally->ranks++;
    tally->at_work +=
        testimony->header.open_mpi_calls == 0 && !(testimony->header.flags & TRACE_EXITED);
    tally->still += testimony->stance == STANCE_STILL;
    tally->confirmed += is_confirmed && testimony->is_confirmed;
    tally->activity += header_activity(&testimony->header);
}

static Tally take_tally(const Watchdog *watchdog)
{
    Tally tally = {0};
    GHashTableIter next;
    void *value = NULL;
    for (g_hash_table_iter_init(&next, watchdog->witnesses);
         g_hash_table_iter_next(&next, NULL, &value);)
        count(&tally, witness_look(value), true);
    for (g_hash_table_iter_init(&next, watchdog->elsewhere);
         g_hash_table_iter_next(&next, NULL, &value);) {
        const Testimony *testimony = value;
        bool is_answer = watchdog->question && testimony->question == watchdog->question;
        count(&tally, testimony,
              testimony->digest && (is_answer || testimony->phase == PHASE_GONE));
        tally.moving += testimony->stance == STANCE_MOVING;
    }
    return tally;
}

void watchdog_free(Watchdog *watchdog)
{
    take_tally(watchdog);
    g_hash_table_unref(watchdog->witnesses);
    g_hash_table_unref(watchdog->elsewhere);
    g_free(watchdog->folder);
    g_free(watchdog);
}

static void begin_quiet_spell(Watchdog *watchdog, uint64_t activity)
{
    watchdog->activity = activity;
    watchdog->quiet_since = seconds_now();
    watchdog->question = 0;
    watchdog->next_question = 0;
    watchdog->answer_limit = witness_answer_limit(watchdog->ranks) + watchdog->patience;
    watchdog->is_examined = false;
    GHashTableIter next;
    void *witness = NULL;
    for (g_hash_table_iter_init(&next, watchdog->witnesses);
         g_hash_table_iter_next(&next, NULL, &witness);)
        witness_begin_vigil(witness);
}

/* Another reader may overwrite the question, so it is asked again. That restarts the vigils, and so
 * the next answers get longer. */
static void ask(Watchdog *watchdog)
{
    if (g_hash_table_size(watchdog->elsewhere) == 0 || seconds_now() < watchdog->next_question)
        return;
    watchdog->question = question_ask(watchdog->folder);
    watchdog->next_question = seconds_now() + watchdog->answer_limit;
    watchdog->answer_limit *= 1.5;
}

static bool is_ranks_own_view(const Watchdog *watchdog, const Trace *trace)
{
    const Testimony *testimony = g_hash_table_lookup(watchdog->elsewhere, &trace->header);
    Witness *witness =
        testimony ? NULL
                  : g_hash_table_lookup(watchdog->witnesses, GINT_TO_POINTER(trace->header.pid));
    testimony = witness ? witness_look(witness) : testimony;
    if (!testimony || header_activity(&testimony->header) != header_activity(&trace->header))
        return false;
    uint64_t digest = witness ? witness_digest(witness) : testimony->digest;
    return digest ? digest == trace_digest(trace) : testimony->phase == PHASE_GONE;
}

static bool sees_what_ranks_see(const Watchdog *watchdog, const GPtrArray *traces)
{
    int ranks = 0;
    for (unsigned i = 0; i < traces->len; i++) {
        const Trace *trace = traces->pdata[i];
        ranks += trace->header.rank >= 0 && is_ranks_own_view(watchdog, trace);
    }
    return ranks >= watchdog->ranks;
}

static bool prove_deadlock(Watchdog *watchdog)
{
    double start = seconds_now();
    g_autoptr(GPtrArray) traces = open_traces(watchdog);
    watchdog->is_examined = traces && sees_what_ranks_see(watchdog, traces);
    g_autoptr(Model) model =
        watchdog->is_examined ? model_build(traces, MODEL_SEEN_STILL | MODEL_MPI_ONLY, NULL) : NULL;
    bool is_deadlocked = model && job_is_deadlocked(model);
    watchdog->examination_seconds = seconds_now() - start;
    watchdog->next_examination =
        seconds_now() + MAX(watchdog->patience, 2 * watchdog->examination_seconds);
    return is_deadlocked && take_tally(watchdog).activity == watchdog->activity;
}

bool watchdog_look(Watchdog *watchdog)
{
    read_folder(watchdog);
    Tally tally = take_tally(watchdog);
    if (tally.activity != watchdog->activity || tally.ranks < watchdog->ranks || tally.moving > 0) {
        begin_quiet_spell(watchdog, tally.activity);
        return false;
    }
    /* Reading a long trace again at every pause would take a core from a healthy job. */
    if (watchdog->is_examined || tally.still < tally.ranks ||
        watchdog_quiet_seconds(watchdog) < 2 * watchdog->examination_seconds ||
        seconds_now() < watchdog->next_examination)
        return false;
    if (tally.confirmed == tally.ranks)
        return prove_deadlock(watchdog);
    ask(watchdog);
    return false;
}

double watchdog_quiet_seconds(const Watchdog *watchdog)
{
    return seconds_now() - watchdog->quiet_since;
}

bool watchdog_visit(const char *trace_folder, uint64_t job, int ranks, double patience)
{
    Watchdog *watchdog = watchdog_new(trace_folder, ranks, patience);
    watchdog->is_visitor = true;
    watchdog->job = job;
    double deadline = seconds_now() + witness_answer_limit(ranks) + 2 * patience;
    bool is_proven = watchdog_look(watchdog);
    uint64_t activity = watchdog->activity;
    bool may_be_deadlocked = take_tally(watchdog).at_work == 0;
    while (may_be_deadlocked && !is_proven && !watchdog->is_examined &&
           watchdog->activity == activity && seconds_now() < deadline) {
        pause_for(witness_interval(ranks) / 2);
        is_proven = watchdog_look(watchdog);
    }
    watchdog_free(watchdog);
    return is_proven;
}
