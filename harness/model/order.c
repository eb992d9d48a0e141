/* Replays the ranks' steps with vector clocks, the first time that a rule asks for the order.
 *
 * Entry r of a clock counts the steps of rank r that are known to have been taken. Clocks are
 * immutable and shared, and a rank's own entry is filled in only when the clock is passed on, so a
 * collective costs one new clock and not one for each rank. A rank keeps only the clocks, called
 * epochs, that were current at an HDF5 call.
 */
#include "model/order.h"

typedef struct {
    unsigned steps; /* taken when this clock became current */
    Clock *clock;
} Epoch;

typedef struct {
    Model *model;
    unsigned *taken;
    Clock **clocks;
} Replay;

static void set_clock(Clock **place, Clock *clock)
{
    Clock *earlier = *place;
    *place = clock ? g_rc_box_acquire(clock) : NULL;
    if (earlier)
        g_rc_box_release(earlier);
}

static Clock *copy_clock(const Replay *replay, Clock *clock)
{
    return g_rc_box_dup((size_t)replay->model->size * sizeof(Clock), clock);
}

/* What the ranks of `posts` knew when they posted them, and `base`. Skips NULL entries. */
static Clock *join(const Replay *replay, Clock *base, Operation *const *posts, int count)
{
    Clock *joined = copy_clock(replay, base);
    const Clock *previous = base;
    for (int i = 0; i < count; i++) {
        const Operation *post = posts[i];
        if (!post || !post->clock)
            continue;
        for (int rank = 0; post->clock != previous && rank < replay->model->size; rank++)
            joined[rank] = MAX(joined[rank], post->clock[rank]);
        previous = post->clock;
        joined[post->rank] = MAX(joined[post->rank], post->posted + 1);
    }
    return joined;
}

static void learn(Replay *replay, int rank, Operation *const *posts, int count)
{
    Clock *joined = join(replay, replay->clocks[rank], posts, count);
    set_clock(&replay->clocks[rank], joined);
    g_rc_box_release(joined);
}

static bool is_posted(const Replay *replay, const Operation *operation)
{
    return !operation || replay->taken[operation->rank] > operation->posted;
}

/* Ranks that come to a meeting with the same clock leave it with the same clock. A clock that was
 * posted to an all-to-all meeting is already part of its result. */
static void learn_shared(Replay *replay, const Operation *own, Operation *const *posts, int count)
{
    Meeting *meeting = own->meeting;
    Clock **clock = &replay->clocks[own->rank];
    bool is_included = operation_flags(own) & FLOWS_ALL && *clock == own->clock;
    if (meeting->joined &&
        (is_included ? meeting->joined_from == NULL : meeting->joined_from == *clock)) {
        set_clock(clock, meeting->joined);
        return;
    }
    set_clock(&meeting->joined_from, is_included ? NULL : *clock);
    learn(replay, own->rank, posts, count);
    set_clock(&meeting->joined, *clock);
}

static Operation *const *root_entry(const Operation *own)
{
    Operation *const *entry = own->meeting->entries;
    for (int left = own->comm->group->size; left > 0; left--, entry++)
        if (*entry && (*entry)->rank == own->peer)
            return entry;
    return NULL;
}

static bool take_from_lower_ranks(Replay *replay, const Operation *own)
{
    for (int member = own->member; member-- > 0;)
        if (!is_posted(replay, own->meeting->entries[member]))
            return false;
    learn(replay, own->rank, own->meeting->entries, own->member);
    return true;
}

static bool take_from_meeting(Replay *replay, const Operation *own)
{
    Meeting *meeting = own->meeting;
    if (meeting->is_mismatched)
        return true;
    bool is_root = own->rank == own->peer;
    if (operation_has_flow(own, FLOWS_ALL) || (operation_has_flow(own, FLOWS_TO_ROOT) && is_root)) {
        if (meeting->arrived < meeting->entered)
            return false;
        learn_shared(replay, own, meeting->entries, own->comm->group->size);
    } else if (operation_has_flow(own, FLOWS_FROM_ROOT) && !is_root) {
        Operation *const *root = root_entry(own);
        if (root && !is_posted(replay, *root))
            return false;
        learn_shared(replay, own, root, root != NULL);
    } else if (operation_has_flow(own, FLOWS_UPWARD)) {
        return take_from_lower_ranks(replay, own);
    }
    return true;
}

static void clear_meeting(const Operation *own)
{
    Meeting *meeting = own->meeting;
    for (int member = 0; member < own->comm->group->size; member++)
        if (meeting->entries[member])
            set_clock(&meeting->entries[member]->clock, NULL);
    set_clock(&meeting->joined, NULL);
    set_clock(&meeting->joined_from, NULL);
}

static bool complete_message(Replay *replay, Operation *own)
{
    if (own->kind == OPERATION_SEND && !(operation_flags(own) & SYNCHRONOUS))
        return true;
    if (!own->partner && !replay->model->unmodelled)
        replay->model->unmodelled = "a message whose other end was not recorded";
    if (!is_posted(replay, own->partner))
        return false;
    learn(replay, own->rank, &own->partner, 1);
    if (own->partner && own->partner->partner == own)
        set_clock(&own->partner->clock, NULL);
    return true;
}

static void post(Replay *replay, Operation *own)
{
    bool is_awaited = own->partner && operation_flags(own->partner) & SYNCHRONOUS;
    if (own->kind != OPERATION_RECEIVE || is_awaited)
        set_clock(&own->clock, replay->clocks[own->rank]);
    if (own->meeting)
        own->meeting->arrived++;
}

/* Returns false if the step has to wait for another rank's. */
static bool take_step(Replay *replay, Step step)
{
    Operation *own = step.operation;
    if (!step.completes) {
        post(replay, own);
        return true;
    }
    if (!own->meeting)
        return complete_message(replay, own);
    if (!take_from_meeting(replay, own))
        return false;
    if (++own->meeting->departed == own->meeting->entered)
        clear_meeting(own);
    return true;
}

static void keep_epoch(Replay *replay, int rank)
{
    GArray *epochs = replay->model->ranks[rank].epochs;
    Clock *clock = replay->clocks[rank];
    if (epochs->len > 0 && g_array_index(epochs, Epoch, epochs->len - 1).clock == clock)
        return;
    Epoch epoch = {replay->taken[rank], g_rc_box_acquire(clock)};
    g_array_append_val(epochs, epoch);
}

static bool advance(Replay *replay, int rank)
{
    const GArray *steps = replay->model->ranks[rank].steps;
    unsigned before = replay->taken[rank];
    while (replay->taken[rank] < steps->len) {
        Step step = g_array_index(steps, Step, replay->taken[rank]);
        if (!take_step(replay, step))
            break;
        replay->taken[rank]++;
        if (step.is_observed)
            keep_epoch(replay, rank);
    }
    return replay->taken[rank] > before;
}

static void clear_epoch(void *epoch)
{
    g_rc_box_release(((Epoch *)epoch)->clock);
}

static void finish_rank(Replay *replay, int rank)
{
    const GArray *steps = replay->model->ranks[rank].steps;
    if (replay->taken[rank] < steps->len)
        replay->model->unmodelled = "MPI calls that overlap, as from several threads";
    for (unsigned i = 0; i < steps->len; i++) {
        Operation *operation = g_array_index(steps, Step, i).operation;
        set_clock(&operation->clock, NULL);
        if (operation->meeting && operation->meeting->joined)
            clear_meeting(operation);
    }
    set_clock(&replay->clocks[rank], NULL);
}

static void replay_once(Model *model)
{
    if (model->is_replayed || model->size == 0)
        return;
    model->is_replayed = true;
    unsigned *taken = model_allocate(model, (size_t)model->size * sizeof *taken);
    Clock **clocks = model_allocate(model, (size_t)model->size * sizeof(Clock *));
    Replay replay = {model, taken, clocks};
    Clock *start = g_rc_box_alloc0((size_t)model->size * sizeof(Clock));
    for (int rank = 0; rank < model->size; rank++) {
        set_clock(&clocks[rank], start);
        model->ranks[rank].epochs = model_array(model, sizeof(Epoch));
        g_array_set_clear_func(model->ranks[rank].epochs, clear_epoch);
        keep_epoch(&replay, rank);
    }
    g_rc_box_release(start);

    for (bool moved = true; moved;) {
        moved = false;
        for (int rank = 0; rank < model->size; rank++)
            moved |= advance(&replay, rank);
    }
    for (int rank = 0; rank < model->size; rank++)
        finish_rank(&replay, rank);
}

static bool precedes(Model *model, const Call *a, const Call *b, unsigned steps_of_b)
{
    if (a->rank == b->rank)
        return a->record < b->record;
    replay_once(model);
    const GArray *epochs = model->ranks[b->rank].epochs;
    unsigned low = 0;
    for (unsigned high = epochs->len; high - low > 1;) {
        unsigned middle = (low + high) / 2;
        *(g_array_index(epochs, Epoch, middle).steps <= steps_of_b ? &low : &high) = middle;
    }
    return g_array_index(epochs, Epoch, low).clock[a->rank] > a->last_step;
}

bool call_precedes(Model *model, const Call *a, const Call *b)
{
    return precedes(model, a, b, b->first_step);
}

bool call_precedes_return(Model *model, const Call *a, const Call *b)
{
    return precedes(model, a, b, b->last_step);
}

const char *order_gap(Model *model)
{
    replay_once(model);
    return model->unmodelled;
}
