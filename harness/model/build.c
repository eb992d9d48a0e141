/* Picks the job's ranks out of its traces, and feeds each rank's records to their handlers. */
#include "model/builder.h"
#include "model/trimmer.h"
#include "trace/process.h"

enum { MODULE_NUMBERS = 5 };

const Call *builder_call(Builder *builder)
{
    Thread *thread = builder->thread;
    if (!thread->kept) {
        thread->kept = MODEL_NEW(builder->model, Call);
        *thread->kept = thread->call;
    }
    return thread->kept;
}

static void on_module(Builder *builder, const Event *event)
{
    Numbers numbers = event_numbers(event, SLOT_NUMBERS);
    if (numbers.count != MODULE_NUMBERS)
        return;
    const Word *at = numbers.at;
    Module module = {model_text(builder->model, event_text(event, SLOT_NAME)),
                     at[0],
                     at[1],
                     at[2],
                     at[3],
                     at[4]};
    g_array_append_val(builder->rank->modules, module);
}

static Handler *const handlers[EFFECT_COUNT] = {
    [EFFECT_UNCHECKED] = on_unchecked,
    [EFFECT_MODULE] = on_module,
    [EFFECT_OPEN_FILE] = on_open_file,
    [EFFECT_FILE_IDENTITY] = on_file_identity,
    [EFFECT_ALIAS_FILE] = on_alias_file,
    [EFFECT_FLUSH] = on_flush,
    [EFFECT_SET_ATOMICITY] = on_set_atomicity,
    [EFFECT_USE_MPIO] = on_use_mpio,
    [EFFECT_ATTRIBUTE_VALUE] = on_attribute_value,
    [EFFECT_OPEN_OBJECT] = on_open_object,
    [EFFECT_OPEN_ATTRIBUTE] = on_open_object,
    [EFFECT_OPEN_DATASET] = on_open_dataset,
    [EFFECT_COMMIT_TYPE] = on_commit_type,
    [EFFECT_UNLINK] = on_unlink,
    [EFFECT_RETAIN] = on_retain,
    [EFFECT_CLOSE] = on_close,
    [EFFECT_CLOSE_LIBRARY] = on_close_library,
    [EFFECT_ERROR_TEXT] = on_error_text,
    [EFFECT_DATASET_EXTENT] = on_dataset_extent,
    [EFFECT_DATASET_STORAGE] = on_dataset_storage,
    [EFFECT_READ] = on_transfer,
    [EFFECT_WRITE] = on_transfer,
    [EFFECT_SAMPLE] = on_sample,
    [EFFECT_BUFFER_BOUNDS] = on_buffer_bounds,
    [EFFECT_FALLBACK] = on_fallback,
    [EFFECT_TRANSFER_MODE] = on_transfer_mode,
    [EFFECT_COPY_PLIST] = on_copy_plist,
    [EFFECT_NEW_SPACE] = on_new_space,
    [EFFECT_DATASET_SPACE] = on_new_space,
    [EFFECT_COPY_SPACE] = on_new_space,
    [EFFECT_RESHAPE_SPACE] = on_change_space,
    [EFFECT_REPLACE_SPACE] = on_change_space,
    [EFFECT_SPACE_EXTENT] = on_space_extent,
    [EFFECT_SELECT_HYPERSLAB] = on_select,
    [EFFECT_SELECT_POINTS] = on_select,
    [EFFECT_COPY_SELECTION] = on_change_space,
    [EFFECT_COMBINE_SELECTIONS] = on_combine,
    [EFFECT_SELECT_ALL] = on_change_space,
    [EFFECT_SELECT_NONE] = on_change_space,
    [EFFECT_SELECT_OFFSET] = on_change_space,
    [EFFECT_EXITING] = on_exiting,
    [EFFECT_FINALIZE] = on_finalize,
    [EFFECT_FINALIZING] = on_finalizing,
    [EFFECT_MEET] = on_meet,
    [EFFECT_MESSAGE] = on_message,
    [EFFECT_START] = on_start,
    [EFFECT_WAIT] = on_wait,
    [EFFECT_COMPLETED] = on_completed,
    [EFFECT_FREE_REQUEST] = on_free_request,
    [EFFECT_COMM_MEMBERS] = on_comm_members,
    [EFFECT_FREE_COMM] = on_free_comm,
    [EFFECT_UNMODELLED] = on_unmodelled,
};

static Thread *thread_of(Builder *builder, const Event *event)
{
    uint32_t number = event->heading.thread;
    if (builder->thread && number == builder->thread_number)
        return builder->thread;
    builder->thread_number = number;
    Thread *thread = g_hash_table_lookup(builder->threads, AS_KEY(number));
    if (!thread) {
        thread = MODEL_NEW(builder->model, Thread);
        thread->call = call_of(event->record, builder->number, 0);
        thread->awaited = model_pointers(builder->model);
        g_hash_table_insert(builder->threads, AS_KEY(number), thread);
    }
    return thread;
}

static void begin_users_call(Builder *builder, const Event *event)
{
    Rank *rank = builder->rank;
    unsigned steps = rank->steps->len;
    static const Thread fresh; /* to copy it is quicker than the compiler's way of clearing one */
    GPtrArray *awaited = builder->thread->awaited;
    *builder->thread = fresh;
    builder->thread->call = call_of(event->record, builder->number, steps);
    builder->thread->awaited = awaited;
    rank->last_call = event->record;
    if (steps > 0 && call_is_hdf5(event->heading.call))
        g_array_index(rank->steps, Step, steps - 1).is_observed = true;
    if (event->record->state != RECORD_OPEN)
        return;
    if (rank->open_call && event->heading.depth == 0)
        rank->wait.has_unknown = true; /* another thread is in a call too */
    rank->open_call = builder_call(builder);
    rank->wait.record = NULL;
}

static void apply(Builder *builder, const Event *event)
{
    unsigned call = event->heading.call;
    builder->thread = thread_of(builder, event);
    if (call_is_hdf5(call) || (call_is_mpi(call) && event->heading.depth == 0))
        begin_users_call(builder, event);
    if (builder->model->flags & MODEL_MPI_ONLY && event->info->effect < FIRST_MPI_EFFECT)
        return;
    if (call_is_hdf5(call)) {
        builder->hdf5_came_first |= !builder->world;
        builder->rank->hdf5_seconds += event->record->seconds;
        note_outcome(builder, event);
    }
    if (event->info->flags & COLLECTIVE)
        note_collective_call(builder, event);
    if (event->info->flags & LOOKS_UP)
        note_lookup(builder, event);
    if (call_is_mpi(call) && event->record->state == RECORD_FAILED)
        on_unmodelled(builder, event);
    else if (handlers[event->info->effect])
        handlers[event->info->effect](builder, event);
}

static void read_rank(Builder builder, int number)
{
    g_autoptr(GHashTable) handles = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) comm_views = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) group_views = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) requests = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) unrecovered = key_table_new((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) threads = g_hash_table_new(NULL, NULL);
    builder.number = number;
    builder.rank = &builder.model->ranks[number];
    builder.handles = handles;
    builder.comm_views = comm_views;
    builder.group_views = group_views;
    builder.requests = requests;
    builder.unrecovered = unrecovered;
    builder.threads = threads;

    size_t cursor = 0;
    Event event;
    TraceStep step = TRACE_END;
    while ((step = trace_next(builder.rank->trace, &cursor, &event)) == TRACE_EVENT)
        apply(&builder, &event);
    if (step == TRACE_DAMAGED)
        builder.rank->gap = "the trace is cut short or damaged";
    if (builder.rank->gap)
        assume_recovery(&builder);
}

static Fate fate_of(const TraceHeader *header, unsigned flags)
{
    Presence presence = presence_of(header);
    if (presence == PROCESS_ALIVE)
        return FATE_RUNNING;
    if (header->flags & TRACE_MPI_ABORT)
        return FATE_ABORTED;
    if (header->signal && !(header->flags & TRACE_EXITED && header->exit_status == 0))
        return FATE_CRASHED;
    if (header->flags & TRACE_EXITED)
        return FATE_EXITED;
    return presence == PROCESS_ELSEWHERE && flags & MODEL_RUNS_ELSEWHERE ? FATE_RUNNING
                                                                         : FATE_KILLED;
}

/* Ranks are MPI's, or the launcher's for a process that is still in MPI_Init. In a job without MPI
 * they are the launcher's, or else simply counted. */
static int rank_of(const TraceHeader *header, bool job_has_mpi, int position)
{
    if (header->flags & TRACE_FORKED)
        return -1;
    if (job_has_mpi)
        return header->rank < 0 && header->open_mpi_calls > 0 ? header->launcher_rank
                                                              : header->rank;
    return header->launcher_rank >= 0 ? header->launcher_rank : position;
}

static bool place_trace(Model *model, const Trace *trace, int number, bool job_has_mpi,
                        GError **error)
{
    const TraceHeader *header = &trace->header;
    bool is_taken = number >= 0 && number < model->size && model->ranks[number].trace;
    if (number < 0 || (is_taken && !job_has_mpi)) {
        model->other_processes++;
        return true;
    }
    if (is_taken || number >= model->size || (header->rank >= 0 && header->size != model->size)) {
        g_set_error(
            error, MODEL_ERROR, 0,
            "the traces come from more than one MPI job; start the program with the launcher of "
            "the MPI that it was built for, and record each job in a folder of its own");
        return false;
    }
    Rank *rank = &model->ranks[number];
    rank->trace = trace;
    rank->fate = fate_of(header, model->flags);
    rank->gap = header->stopped[0] ? header->stopped : NULL;
    return true;
}

static bool place_traces(Model *model, GError **error)
{
    const Trace *const *traces = (const Trace *const *)model->traces->pdata;
    int count = (int)model->traces->len;
    bool has_mpi = false;
    for (int i = 0; i < count; i++)
        has_mpi |= traces[i]->header.rank >= 0;
    int64_t size = 0;
    for (int i = 0; i < count; i++)
        size = MAX(size, has_mpi ? traces[i]->header.size
                                 : (int64_t)rank_of(&traces[i]->header, false, i) + 1);
    if (size > MODEL_MAX_RANKS) {
        g_set_error(error, MODEL_ERROR, 0, "the job has more than %d ranks, which is the limit",
                    MODEL_MAX_RANKS);
        return false;
    }

    model->size = (int)size;
    model->ranks = model_allocate(model, (size_t)size * sizeof(Rank));
    for (int i = 0; i < size; i++)
        model->ranks[i] = (Rank){.gap = "it left no trace",
                                 .modules = model_array(model, sizeof(Module)),
                                 .steps = model_array(model, sizeof(Step))};
    for (int i = 0; i < count; i++)
        if (!place_trace(model, traces[i], rank_of(&traces[i]->header, has_mpi, i), has_mpi, error))
            return false;
    return true;
}

Model *model_build(GPtrArray *traces, unsigned flags, GError **error)
{
    g_autoptr(Model) model = model_new();
    model->traces = g_ptr_array_ref(traces);
    model->trimmer = trimmer_new(traces);
    model->flags = flags;
    if (!place_traces(model, error))
        return NULL;

    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GHashTable) comms = key_table_new(NULL);
    g_autoptr(GHashTable) sequences = key_table_new(NULL);
    Builder shared = {.model = model, .groups = groups, .comms = comms, .sequences = sequences};
    for (int i = 0; i < model->size; i++) {
        if (model->ranks[i].trace)
            read_rank(shared, i);
        model->is_partial |= model->ranks[i].gap != NULL;
    }
    if (model->is_partial)
        model->unmodelled = "an incomplete trace";
    match_messages(model);
    return g_steal_pointer(&model);
}
