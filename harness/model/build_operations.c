/* Reduces MPI calls to operations, and to the steps that post and complete them. */
#include "model/builder.h"

/* Where builder->requests keeps the operation that a persistent request posts at each start. */
#define PATTERN_KEY(request) AS_KEY(~(Word)(request))

static void add_step(Builder *builder, Step step)
{
    GArray *steps = builder->rank->steps;
    Thread *thread = builder->thread;
    bool follows_own_step =
        steps->len > thread->call.first_step && steps->len == thread->call.last_step;
    Step *last = follows_own_step ? &g_array_index(steps, Step, steps->len - 1) : NULL;
    /* Of the steps inside an HDF5 call, only the last is observed. */
    step.is_observed = call_is_hdf5(thread->call.id);
    if (last && last->operation == step.operation && last->is_observed == step.is_observed) {
        last->completes = true;
        return;
    }
    if (last && step.is_observed)
        last->is_observed = false;
    g_array_append_val(steps, step);
    thread->call.last_step = steps->len;
    if (thread->kept)
        thread->kept->last_step = steps->len;
}

/* Most sends may return before their receive has started, so their completion tells nothing. */
static void complete(Builder *builder, Operation *operation)
{
    if (operation->kind != OPERATION_SEND || operation_flags(operation) & SYNCHRONOUS)
        add_step(builder, (Step){.operation = operation, .completes = true});
}

static int world_rank(const CommView *view, int64_t member)
{
    const Group *group = view->comm->group;
    if (member == TRACE_ANY)
        return TRACE_ANY;
    return member >= 0 && member < group->size ? group->world_ranks[member] : TRACE_NOBODY;
}

static Operation *new_operation(Builder *builder, const Event *event, const CommView *view,
                                OperationKind kind)
{
    Operation *operation = MODEL_NEW(builder->model, Operation);
    *operation = (Operation){.call = event->heading.call,
                             .kind = (uint8_t)kind,
                             .rank = builder->number,
                             .member = view->group_view->member,
                             .comm = view->comm};
    return operation;
}

static void post(Builder *builder, Operation *operation)
{
    operation->posted = builder->rank->steps->len;
    add_step(builder, (Step){.operation = operation, .posts = true});
}

/* Records where the rank is, if this is the call that it has not come back from. */
static void note_wait(Builder *builder, const Event *event, bool has_unknown)
{
    if (event->record->state != RECORD_OPEN)
        return;
    Wait *wait = &builder->rank->wait;
    wait->record = event->record;
    wait->operations = model_pointers(builder->model);
    wait->has_unknown |= has_unknown;
    for (unsigned i = 0; i < builder->thread->awaited->len; i++)
        if (builder->thread->awaited->pdata[i])
            g_ptr_array_add(wait->operations, builder->thread->awaited->pdata[i]);
}

void on_unmodelled(Builder *builder, const Event *event)
{
    if (!builder->model->unmodelled)
        builder->model->unmodelled = event->info->name;
    builder->thread->comm_birth = (Birth){0};
    g_ptr_array_set_size(builder->thread->awaited, 0);
    note_wait(builder, event, true);
}

/* Hands the call's operations, which are in thread->awaited, to a request, or waits for them. A
 * receive completes only with the fact that says whom it heard from. */
static void finish_posting(Builder *builder, const Event *event)
{
    GPtrArray *operations = builder->thread->awaited;
    if (call_has_arg(event->heading.call, ARG_NEW_REQUEST)) {
        int64_t request = event->result;
        g_hash_table_insert(builder->requests,
                            event->info->flags & PERSISTENT ? PATTERN_KEY(request)
                                                            : AS_KEY(request),
                            operations->len ? operations->pdata[0] : NULL);
        g_ptr_array_set_size(operations, 0);
    }
    note_wait(builder, event, false);
    for (unsigned i = 0; event_succeeded(event) && i < operations->len; i++)
        if (((Operation *)operations->pdata[i])->kind != OPERATION_RECEIVE)
            complete(builder, operations->pdata[i]);
}

static void join_meeting(Model *model, CommView *view, Operation *operation)
{
    GPtrArray *meetings = view->comm->meetings;
    if (view->meetings == meetings->len) {
        size_t entries = (size_t)view->comm->group->size * sizeof(Operation *);
        Meeting *meeting = model_allocate(model, sizeof(Meeting) + entries);
        meeting->first = operation;
        g_ptr_array_add(meetings, meeting);
    }
    Meeting *meeting = meetings->pdata[view->meetings++];
    meeting->entries[operation->member] = operation;
    meeting->entered++;
    meeting->is_mismatched |= !operations_agree(meeting->first, operation);
    operation->meeting = meeting;
}

static void note_birth(Builder *builder, const Event *event, Birth birth)
{
    if (event->heading.call == CALL_MPI_File_open)
        builder->thread->file_birth = birth;
    else
        builder->thread->comm_birth = birth;
}

void on_meet(Builder *builder, const Event *event)
{
    CommView *view = comm_view_of(builder, event);
    if (!view) {
        note_birth(builder, event, (Birth){0});
        on_unmodelled(builder, event);
        return;
    }
    note_inner_meeting(builder, view->group_view);
    file_learn_group(builder, view->group_view);
    Operation *operation = new_operation(builder, event, view, OPERATION_MEET);
    operation->peer = (int)event_word(event, SLOT_ROOT);
    operation->bytes = event_has(event, SLOT_BYTES) ? event_word(event, SLOT_BYTES) : -1;
    post(builder, operation);
    join_meeting(builder->model, view, operation);
    note_birth(builder, event, (Birth){operation->meeting, view->group_view});

    g_ptr_array_set_size(builder->thread->awaited, 0);
    g_ptr_array_add(builder->thread->awaited, operation);
    finish_posting(builder, event);
    bool is_blocking = builder->thread->awaited->len > 0;
    if (is_blocking && event_succeeded(event) && operation_has_flow(operation, FLOWS_ALL)) {
        view->group_view->barriers++;
        transfer_update_phase(builder);
    }
}

static void post_message(Builder *builder, const Event *event, const CommView *view,
                         OperationKind kind)
{
    Slot peer_slot = kind == OPERATION_SEND ? SLOT_DESTINATION : SLOT_SOURCE;
    int peer = world_rank(view, event_word(event, peer_slot));
    if (!event_has(event, peer_slot) || peer == TRACE_NOBODY)
        return;
    Operation *operation = new_operation(builder, event, view, kind);
    operation->peer = peer;
    operation->tag = (int)event_word(event, kind == OPERATION_SEND ? SLOT_TAG : SLOT_SOURCE_TAG);
    if (!(event->info->flags & PERSISTENT))
        post(builder, operation);
    g_ptr_array_add(builder->thread->awaited, operation);
}

/* The receive of an MPI_Sendrecv comes first, as its status is the call's first and only one. */
void on_message(Builder *builder, const Event *event)
{
    const CommView *view = comm_view_of(builder, event);
    if (!view) {
        on_unmodelled(builder, event);
        return;
    }
    g_ptr_array_set_size(builder->thread->awaited, 0);
    post_message(builder, event, view, OPERATION_RECEIVE);
    post_message(builder, event, view, OPERATION_SEND);
    finish_posting(builder, event);
    builder->thread->awaited_requests = (Numbers){0};
}

/* Persistent collectives are among the requests that we did not see made. */
void on_start(Builder *builder, const Event *event)
{
    Numbers requests = event_numbers(event, SLOT_NUMBERS);
    for (size_t i = 0; i < requests.count; i++) {
        void *pattern = NULL;
        if (!g_hash_table_lookup_extended(builder->requests, PATTERN_KEY(requests.at[i]), NULL,
                                          &pattern))
            on_unmodelled(builder, event);
        if (!pattern)
            continue;
        Operation *operation = model_copy(builder->model, pattern, sizeof(Operation));
        post(builder, operation);
        g_hash_table_insert(builder->requests, AS_KEY(requests.at[i]), operation);
    }
}

void on_wait(Builder *builder, const Event *event)
{
    Numbers requests = event_numbers(event, SLOT_NUMBERS);
    bool has_unknown = false;
    g_ptr_array_set_size(builder->thread->awaited, 0);
    for (size_t i = 0; i < requests.count; i++) {
        Operation *operation = g_hash_table_lookup(builder->requests, AS_KEY(requests.at[i]));
        g_ptr_array_add(builder->thread->awaited, requests.at[i] ? operation : NULL);
        has_unknown |= requests.at[i] && !operation;
    }
    builder->thread->awaited_requests = requests;
    /* An unknown request cannot free a call that needs all of them. */
    note_wait(builder, event, has_unknown && event->info->flags & NEEDS_ONE);
}

static void resolve_wildcards(Operation *receive, Word source, Word tag)
{
    const Group *group = receive->comm->group;
    if (receive->peer == TRACE_ANY && source < (Word)group->size)
        receive->peer = group->world_ranks[source];
    if (receive->tag == TRACE_ANY)
        receive->tag = (int)tag;
}

void on_completed(Builder *builder, const Event *event)
{
    const Thread *thread = builder->thread;
    Numbers triples = event_numbers(event, SLOT_NUMBERS);
    for (size_t i = 0; i + 3 <= triples.count; i += 3) {
        const Word *done = triples.at + i;
        Operation *operation =
            done[0] < thread->awaited->len ? thread->awaited->pdata[done[0]] : NULL;
        bool has_request = done[0] < thread->awaited_requests.count;
        if (has_request)
            g_hash_table_remove(builder->requests, AS_KEY(thread->awaited_requests.at[done[0]]));
        if (operation && operation->kind == OPERATION_RECEIVE)
            resolve_wildcards(operation, done[1], done[2]);
        if (operation && (has_request || operation->kind == OPERATION_RECEIVE))
            complete(builder, operation);
    }
}

void on_free_request(Builder *builder, const Event *event)
{
    Numbers requests = event_numbers(event, SLOT_NUMBERS);
    if (requests.count == 0)
        return;
    g_hash_table_remove(builder->requests, AS_KEY(requests.at[0]));
    g_hash_table_remove(builder->requests, PATTERN_KEY(requests.at[0]));
}
