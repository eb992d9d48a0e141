#include <signal.h>

#include "rules/rule.h"

static void describe(Finding *finding, const Rank *rank, int number)
{
    int signal = rank->trace->header.signal;
    finding_say(finding, "rank %d crashed with signal %d (%s)%s%s", number, signal,
                g_strsignal(signal), rank->open_call ? " inside " : "",
                rank->open_call ? call_name(rank->open_call) : "");
    finding_fix(finding, "%srun again with --valgrind to find the first bad access",
                rank->open_call
                    ? "check that the call's buffers are as large as it is told they are; "
                    : "");
}

static void check(Diagnosis *diagnosis)
{
    g_autoptr(GHashTable) by_place = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < diagnosis->model->size; i++) {
        const Rank *rank = &diagnosis->model->ranks[i];
        if (rank->fate != FATE_CRASHED)
            continue;
        const Location *place =
            sources_locate(diagnosis->sources, rank, rank->trace->header.signal_site);
        Raised *raised = g_hash_table_lookup(by_place, place);
        if (!raised) {
            raised = raise_new(diagnosis, SEVERITY_ERROR, place);
            g_hash_table_insert(by_place, (void *)place, raised);
            raised->is_knock_on = rank->open_call || rank->trace->header.signal == SIGABRT;
            describe(raised->finding, rank, i);
        }
        raised->calls++;
        involve(raised, i, span_at_end());
    }
}

const Rule crash = {
    .name = "crash",
    .role = ROLE_ENDING,
    .check = check,
    .summary = "A rank died of a signal, and no other rule says why",
    .problem =
        "A rank got SIGSEGV, SIGBUS, SIGFPE, SIGILL or SIGABRT. The finding gives the innermost "
        "line of your own code, and the HDF5 or MPI call that the rank was in, if any. Inside a "
        "transfer, the usual cause is a buffer that is smaller than its memory dataspace.",
    .fix =
        "Run again with --valgrind, which shows the first bad access and not only the fatal one.",
    .exceptions = "A signal that the program handles, and then exits with 0, is not a crash.",
};
