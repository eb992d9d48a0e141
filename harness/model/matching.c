/* Pairs receives with sends. MPI lets no message overtake another from the same sender on the same
 * communicator, so the nth receive from a source with a tag takes the nth such send. */
#include "model/builder.h"

static Key channel_of(const Operation *message)
{
    bool is_send = message->kind == OPERATION_SEND;
    return (Key){{(Word)message->comm, (Word)(is_send ? message->rank : message->peer),
                  (Word)(is_send ? message->peer : message->rank), (Word)message->tag}};
}

static GPtrArray *posted_operations(const Model *model, OperationKind kind)
{
    GPtrArray *operations = g_ptr_array_new();
    for (int rank = 0; rank < model->size; rank++) {
        const GArray *steps = model->ranks[rank].steps;
        for (unsigned i = 0; i < steps->len; i++) {
            Step step = g_array_index(steps, Step, i);
            if (!step.completes && step.operation->kind == kind)
                g_ptr_array_add(operations, step.operation);
        }
    }
    return operations;
}

static void pair(Operation *receive, Operation *send)
{
    receive->partner = send;
    if (!(operation_flags(receive) & PEEKS))
        send->partner = receive;
}

static void match_exact(const GPtrArray *sends, const GPtrArray *receives)
{
    g_autoptr(GHashTable) channels = key_table_new((GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = sends->len;
         i-- > 0;) /* newest first, so that the oldest is taken from the end */
        g_ptr_array_add(key_table_bucket(channels, channel_of(sends->pdata[i])), sends->pdata[i]);
    for (unsigned i = 0; i < receives->len; i++) {
        Operation *receive = receives->pdata[i];
        GPtrArray *channel = key_table_get(channels, channel_of(receive));
        if (!channel || channel->len == 0)
            continue;
        pair(receive, channel->pdata[channel->len - 1]);
        if (receive->partner->partner)
            g_ptr_array_set_size(channel, (int)channel->len - 1);
    }
}

static bool could_take(const Operation *receive, const Operation *send)
{
    return !send->partner && (receive->peer == TRACE_ANY || receive->peer == send->rank) &&
           (receive->tag == TRACE_ANY || receive->tag == send->tag);
}

/* A wildcard receive that never completed may take any of the messages that are left. */
static void match_pending_wildcards(const GPtrArray *sends, const GPtrArray *receives)
{
    g_autoptr(GHashTable) inboxes = key_table_new((GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < sends->len; i++) {
        Operation *send = sends->pdata[i];
        if (!send->partner)
            g_ptr_array_add(key_table_bucket(inboxes, (Key){{(Word)send->comm, (Word)send->peer}}),
                            send);
    }
    for (unsigned i = 0; i < receives->len; i++) {
        Operation *receive = receives->pdata[i];
        const GPtrArray *inbox =
            key_table_get(inboxes, (Key){{(Word)receive->comm, (Word)receive->rank}});
        for (unsigned j = 0; inbox && !receive->partner && j < inbox->len; j++)
            if (could_take(receive, inbox->pdata[j]))
                pair(receive, inbox->pdata[j]);
    }
}

void match_messages(Model *model)
{
    g_autoptr(GPtrArray) sends = posted_operations(model, OPERATION_SEND);
    g_autoptr(GPtrArray) receives = posted_operations(model, OPERATION_RECEIVE);
    match_exact(sends, receives);
    match_pending_wildcards(sends, receives);
}
