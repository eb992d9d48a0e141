/* Reads the arguments of an MPI call, before it runs. */
#include <string.h>

#include "probe/mpi.h"
#include "probe/mpi_api.h"
#include "probe/recorder.h"

static Word peer_word(int peer)
{
    if (peer == abi.any_source)
        return (Word)TRACE_ANY;
    return (Word)(peer == abi.null_process ? TRACE_NOBODY : peer);
}

static Word byte_count(const Call *call, Word count_argument, Word type)
{
    int64_t count = call->has_large_counts ? (int64_t)count_argument : (int)count_argument;
    int64_t size = 0;
    if (count > 0 && mpi.is_running && type && type != abi.null_type)
        mpi.Type_size_x(type, &size);
    return (Word)(count * size);
}

/* A null request is stored as 0. */
static Value requests_value(Call *call, int count, Word requests)
{
    size_t length = count > 0 && requests ? (size_t)count : 0;
    Word *handles = call_borrow(call, length * sizeof(Word));
    for (size_t i = 0; handles && i < length; i++)
        handles[i] = handle_at(requests, i) == abi.null_request ? 0 : handle_at(requests, i);
    return words_value(handles, length);
}

/* The status is the only place that says whom a wildcard receive heard from. */
static void supply_statuses(Call *call, Word *arg, int count)
{
    if (*arg != abi.ignored_status || count <= 0)
        return;
    size_t bytes = (size_t)count * abi.status_ints * sizeof(int);
    void *statuses = call_borrow(call, bytes);
    if (statuses)
        *arg = (Word)memset(statuses, 0, bytes);
}

static Value read_mpi_argument(Call *call, ArgKind kind, Word *arg)
{
    switch (kind) {
    case ARG_COMM:
        return (Value){.word = handle_in(*arg)};
    case ARG_COMM_POINTER:
        return (Value){.word = *arg ? handle_at(*arg, 0) : 0};
    case ARG_FILE_POINTER:
        return (Value){.word = *arg ? *(const Word *)*arg : 0};
    case ARG_DESTINATION:
    case ARG_SOURCE:
        return (Value){.word = peer_word((int)*arg)};
    case ARG_SOURCE_TAG:
        return (Value){.word = (Word)((int)*arg == MPI_ANY_TAG ? TRACE_ANY : (int)*arg)};
    case ARG_TAG:
    case ARG_ROOT:
    case ARG_MODE:
        return (Value){.word = (Word)(int)*arg};
    case ARG_COUNT:
        return (Value){.word = byte_count(call, arg[0], handle_in(arg[1]))};
    case ARG_REQUEST:
        return requests_value(call, 1, *arg);
    case ARG_REQUESTS:
        return requests_value(call, (int)arg[-1], *arg);
    case ARG_STATUS:
    case ARG_STATUSES:
        supply_statuses(call, arg, kind == ARG_STATUS ? 1 : (int)call->args[0]);
        return (Value){0};
    default:
        return (Value){.word = *arg};
    }
}

static void note_spinning(CallId id, bool is_starting)
{
    if (call_table[id].effect == EFFECT_INIT && h5clinic_take_short_turns)
        h5clinic_take_short_turns(is_starting);
}

void mpi_before(CallId id, Call *call)
{
    UNROLLED
    for (int i = 0; call_table[id].args[i] != ARG_END; i++)
        call->values[i] = read_mpi_argument(call, call_table[id].args[i], &call->args[i]);
    if (call_table[id].effect == EFFECT_ABORT) {
        recorder_header->exit_status = (int)call_arg(call, ARG_MODE);
        recorder_set_flag(TRACE_MPI_ABORT);
    }
    note_spinning(id, true);
}

void mpi_read_result(CallId id, Call *call, Word returned)
{
    Word request = call_arg(call, ARG_NEW_REQUEST);
    note_spinning(id, false);
    call->failed = (int)returned != MPI_SUCCESS;
    call->result = request && !call->failed ? (int64_t)handle_at(request, 0) : 0;
}

bool mpi_poll_succeeded(const Call *call)
{
    const int *flag = (const int *)call_arg(call, ARG_DONE_FLAG);
    const int *count = (const int *)call_arg(call, ARG_DONE_COUNT);
    return (flag && *flag) || (count && *count > 0);
}
