#include "model/deadlock.h"

#include "rules/awaited.h"
#include "rules/rule.h"
#include "rules/whereabouts.h"

static void note_party(Diagnosis *diagnosis, Finding *finding, const Party *party)
{
    const Rank *example = party->example;
    g_autofree char *ranks = ranks_text(party->ranks);
    if (!example->open_call) {
        finding_note(finding, NULL, "%s exited without calling MPI_Finalize", ranks);
        return;
    }
    g_autoptr(Ranks) awaited = ranks_awaited_by(diagnosis->model, party->ranks);
    g_autofree char *wait = open_call_text(example);
    g_autofree char *others =
        awaited->len > 0 ? ranks_text(awaited) : g_strdup("a message that nobody can send");
    finding_note(finding, locate(diagnosis, example->open_call), "%s wait%s in %s for %s", ranks,
                 ranks_verb_ending(party->ranks), wait, others);
}

static Parties *parties_by_wait(Diagnosis *diagnosis)
{
    Parties *parties = parties_new();
    for (int i = 0; i < diagnosis->model->size; i++) {
        const Rank *rank = &diagnosis->model->ranks[i];
        g_autofree char *key =
            rank->open_call
                ? g_strdup_printf("%p %u", (const void *)locate(diagnosis, rank->open_call),
                                  record_heading(rank->wait.record)->call)
                : g_strdup("exited");
        parties_add(parties, key, i, rank);
    }
    return parties;
}

/* A rank in MPI_Finalize has merely run out of program, and one in a collective call may only be
 * waiting for ranks that are stuck on each other. */
static int suspicion_of(const Rank *rank)
{
    if (!rank->open_call || call_effect(rank->open_call) == EFFECT_FINALIZE)
        return rank->open_call != NULL;
    const GPtrArray *awaited = rank->wait.operations;
    return awaited->len > 0 && ((const Operation *)awaited->pdata[0])->meeting ? 2 : 3;
}

static const Call *most_telling_call(const Model *model)
{
    const Rank *best = model->ranks;
    for (int i = 1; i < model->size; i++)
        if (suspicion_of(&model->ranks[i]) > suspicion_of(best))
            best = &model->ranks[i];
    return best->open_call;
}

static void check(Diagnosis *diagnosis)
{
    if (!diagnosis->is_deadlocked)
        return;
    Raised *raised = raise_new(diagnosis, SEVERITY_ERROR,
                               locate(diagnosis, most_telling_call(diagnosis->model)));
    raised->is_knock_on = true;
    for (int rank = 0; rank < diagnosis->model->size; rank++)
        involve(raised, rank, span_at_end());
    finding_say(raised->finding,
                "the job is deadlocked: every rank waits for a call that no other can make");
    g_autoptr(Parties) parties = parties_by_wait(diagnosis);
    for (unsigned i = 0; i < parties->list->len; i++)
        note_party(diagnosis, raised->finding, parties->list->pdata[i]);
    finding_fix(raised->finding, "make the collective calls of MPI and HDF5 in the same order on "
                                 "every rank, and give each receive its send");
}

const Rule deadlock = {
    .name = "deadlock",
    .role = ROLE_ENDING,
    .check = check,
    .summary = "Every rank waits for another, and no other rule says why",
    .problem = "Each rank is inside an MPI call, its own or one made by HDF5, that needs a call "
               "which another rank has not made. Since those ranks are waiting too, none ever "
               "will. The finding lists where each rank is and whom it waits for.",
    .fix = "Find the branch that sent the ranks to different calls. HDF5's collective calls "
           "communicate, so they must also keep the same order relative to your own MPI calls.",
    .exceptions = "A slow rank, a long call, a polling loop, or a rank with a second thread that "
                  "may call MPI is never taken for a deadlock.",
};
