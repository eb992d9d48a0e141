#include "rules/divergence.h"

#include "rules/blame.h"

enum { MAX_LOOP_CALLS = 16 };

const CollectiveCall *divergence_entry(const Divergence *divergence, int member)
{
    return sequence_entry(divergence->sequence, member, divergence->position);
}

bool divergence_is_caller(Diagnosis *diagnosis, const Divergence *divergence, int member)
{
    const CollectiveCall *entry = divergence_entry(divergence, member);
    return entry && !collective_difference(entry, divergence->call) &&
           (!divergence->is_by_line || on_one_line(diagnosis, entry->call, divergence->call->call));
}

static const OpenFile *file_of(const Sequence *sequence, int member)
{
    const CollectiveCall *open =
        sequence->opened_in ? sequence_entry(sequence->opened_in, member, sequence->position)
                            : NULL;
    return open ? open->file : NULL;
}

/* Whether the member has finished with the file, or with MPI, by its own doing. */
static bool has_left(const Model *model, const Sequence *sequence, int member)
{
    const Rank *rank = &model->ranks[sequence->group->world_ranks[member]];
    const OpenFile *file = file_of(sequence, member);
    if (file && (file->released || (file->has_failed_close && !file->refused_close)))
        return true;
    return !rank->gap &&
           ((rank->fate == FATE_EXITED && rank->trace->header.exit_status == 0) ||
            (rank->wait.record && record_heading(rank->wait.record)->call == CALL_MPI_Finalize));
}

/* A rank that never came back from a call which all have made has not skipped the next one. */
static bool is_held_up(const Sequence *sequence, int member)
{
    unsigned count = sequence->calls[member]->len;
    const CollectiveCall *last = count > 0 ? sequence_entry(sequence, member, count - 1) : NULL;
    const OpenFile *file = file_of(sequence, member);
    const Call *call = last ? last->call : file ? file->open : NULL;
    return call && call->state == RECORD_OPEN;
}

/* The duplication inside an H5Pset_fapl_mpio has met another call of the member's. */
static bool met_another_call(const Model *model, const CollectiveCall *call, int member)
{
    if (call_effect(call->call) != EFFECT_USE_MPIO)
        return false;
    const GArray *steps = model->ranks[call->call->rank].steps;
    const Operation *own = g_array_index(steps, Step, call->call->first_step).operation;
    const Operation *theirs = own->meeting ? own->meeting->entries[member] : NULL;
    return theirs && theirs->call != own->call;
}

/* A rank that was killed, or whose trace stops, might have made the call yet. A close is in the
 * sequence only if it never returned, which is no fault of a rank that is past its own. */
bool divergence_omits(const Diagnosis *diagnosis, const Divergence *divergence, int member)
{
    const OpenFile *file = file_of(divergence->sequence, member);
    if (is_held_up(divergence->sequence, member))
        return false;
    if (is_close(divergence->call))
        return diagnosis->is_deadlocked && !(file && file->released);
    return diagnosis->is_deadlocked || has_left(diagnosis->model, divergence->sequence, member) ||
           met_another_call(diagnosis->model, divergence->call, member);
}

static const GArray *calls_of(const Divergence *divergence, const CollectiveCall *call)
{
    return divergence->sequence->calls[call->file->member];
}

static bool comes_later(const Divergence *divergence, const CollectiveCall *wanted,
                        const CollectiveCall *after)
{
    const GArray *calls = calls_of(divergence, after);
    for (unsigned i = divergence->position + 1; i < calls->len; i++)
        if (!collective_difference(wanted, &g_array_index(calls, CollectiveCall, i)))
            return true;
    return false;
}

static unsigned length_before_close(const GArray *calls)
{
    return calls->len - is_close(&g_array_index(calls, CollectiveCall, calls->len - 1));
}

static void skip_of(Divergence *divergence, bool other_is_extra)
{
    const CollectiveCall *call = divergence->call;
    divergence->kind = DIVERGENCE_SKIP;
    if (other_is_extra) {
        divergence->call = divergence->other;
        divergence->other = call;
    }
}

/* One rank goes round a loop once more, which the other has left. */
static bool goes_round_again(Diagnosis *diagnosis, const Divergence *divergence,
                             const CollectiveCall *call, const CollectiveCall *other)
{
    for (unsigned i = divergence->position;
         i-- > 0 && divergence->position - i <= MAX_LOOP_CALLS;) {
        const Call *earlier = sequence_entry(divergence->sequence, other->file->member, i)->call;
        if (on_one_line(diagnosis, earlier, other->call))
            return false;
        if (on_one_line(diagnosis, earlier, call->call))
            return true;
    }
    return false;
}

/* Two ranks make different calls here. If one makes the other's call later, its own was extra. */
static void classify(Diagnosis *diagnosis, Divergence *divergence)
{
    const CollectiveCall *call = divergence->call;
    const CollectiveCall *other = divergence->other;
    bool we_make_theirs = comes_later(divergence, other, call);
    bool they_make_ours = comes_later(divergence, call, other);
    unsigned our_length = length_before_close(calls_of(divergence, call));
    unsigned their_length = length_before_close(calls_of(divergence, other));
    bool is_same_function = call->call->id == other->call->id;
    bool is_swap = we_make_theirs && they_make_ours && our_length == their_length;

    if (is_close(other) || (!is_swap && goes_round_again(diagnosis, divergence, call, other)))
        skip_of(divergence, false);
    else if (is_swap)
        divergence->kind = DIVERGENCE_ORDER;
    else if (goes_round_again(diagnosis, divergence, other, call))
        skip_of(divergence, true);
    else if (is_transfer(call) && !we_make_theirs && !they_make_ours &&
             call->call->state == RECORD_OPEN && !on_one_line(diagnosis, call->call, other->call))
        skip_of(divergence, other_looks_extra(diagnosis, divergence));
    else if (is_same_function &&
             (our_length == their_length || !(we_make_theirs || they_make_ours)))
        divergence->kind = DIVERGENCE_ARGUMENT;
    else if (we_make_theirs != they_make_ours)
        skip_of(divergence, they_make_ours);
    else
        skip_of(divergence, we_make_theirs ? their_length > our_length
                                           : other_looks_extra(diagnosis, divergence));
}

/* Sets `call` to the first rank's that is not a close, if there is one. */
static bool find_reference(Divergence *divergence)
{
    divergence->call = NULL;
    for (int member = 0; member < divergence->sequence->group->size; member++) {
        const CollectiveCall *entry = divergence_entry(divergence, member);
        if (entry && (!divergence->call || (is_close(divergence->call) && !is_close(entry))))
            divergence->call = entry;
    }
    return divergence->call;
}

static bool diverges(Diagnosis *diagnosis, Divergence *divergence)
{
    bool is_omitted = false;
    for (int member = 0; member < divergence->sequence->group->size; member++) {
        const CollectiveCall *entry = divergence_entry(divergence, member);
        if (entry && collective_difference(divergence->call, entry)) {
            divergence->other = entry;
            classify(diagnosis, divergence);
            return true;
        }
        is_omitted |= !entry && divergence_omits(diagnosis, divergence, member);
    }
    return is_omitted;
}

/* If the ranks disagreed about opening a file, their later files are not the same ones. */
static bool is_out_of_step(const GArray *divergences, const Sequence *sequence)
{
    for (unsigned i = 0; i < divergences->len; i++) {
        const Divergence *earlier = &g_array_index(divergences, Divergence, i);
        if (earlier->sequence == sequence->opened_in && earlier->position <= sequence->position)
            return true;
    }
    return false;
}

/* In a deadlock, a rank that has not made a call may only be stuck on its way there. */
static bool is_unsure(const Diagnosis *diagnosis, const Divergence *divergence)
{
    const Sequence *sequence = divergence->sequence;
    if (!diagnosis->is_deadlocked || divergence->kind != DIVERGENCE_SKIP || divergence->other)
        return false;
    for (int member = 0; member < sequence->group->size && !is_close(divergence->call); member++)
        if (!divergence_entry(divergence, member) && has_left(diagnosis->model, sequence, member))
            return false;
    return true;
}

/* One fault stops every rank, and so leaves calls unanswered on each file that they have open. Of
 * those only the likeliest is reported, and none if the ranks have surely parted on an open file.
 */
static void excuse_bystanders(Diagnosis *diagnosis, GArray *divergences)
{
    Divergence *likeliest = NULL;
    bool has_sure_cause = false;
    for (unsigned i = 0; i < divergences->len; i++) {
        Divergence *divergence = &g_array_index(divergences, Divergence, i);
        divergence->is_excused = is_unsure(diagnosis, divergence);
        if (!divergence->is_excused)
            has_sure_cause |= !divergence->call->file->released;
        else if (!likeliest || is_likelier_cause(diagnosis, divergence, likeliest))
            likeliest = divergence;
    }
    if (likeliest && !has_sure_cause)
        likeliest->is_excused = false;
}

static const GArray *divergences_of(Diagnosis *diagnosis)
{
    if (diagnosis->divergences)
        return diagnosis->divergences;
    GArray *divergences = diagnosis->divergences =
        model_array(diagnosis->model, sizeof(Divergence));
    const GPtrArray *sequences = diagnosis->model->sequences;
    for (unsigned i = 0; i < sequences->len; i++) {
        Divergence divergence = {.kind = DIVERGENCE_SKIP, .sequence = sequences->pdata[i]};
        while (find_reference(&divergence) && !diverges(diagnosis, &divergence))
            divergence.position++;
        if (!divergence.call || is_out_of_step(divergences, divergence.sequence))
            continue;
        refine_skip(diagnosis, &divergence);
        g_array_append_val(divergences, divergence);
    }
    excuse_bystanders(diagnosis, divergences);
    return divergences;
}

unsigned calls_in_step(Diagnosis *diagnosis, const Sequence *sequence)
{
    const GArray *divergences = divergences_of(diagnosis);
    for (unsigned i = 0; i < divergences->len; i++)
        if (g_array_index(divergences, Divergence, i).sequence == sequence)
            return g_array_index(divergences, Divergence, i).position;
    return is_out_of_step(divergences, sequence) ? 0 : UINT_MAX;
}

/* The ranks parted somewhere after the last call that they had in common. */
static Span span_of_member(const Diagnosis *diagnosis, const Divergence *divergence, int member)
{
    const CollectiveCall *entry = divergence_entry(divergence, member);
    const OpenFile *file = file_of(divergence->sequence, member);
    const CollectiveCall *common =
        divergence->position > 0
            ? sequence_entry(divergence->sequence, member, divergence->position - 1)
            : NULL;
    Span span = entry ? span_at(diagnosis, entry->call) : span_at_end();
    span.from =
        common || file ? span_at(diagnosis, common ? common->call : file->open).from + 1 : 1;
    return span;
}

static Finding *raise_divergence(Diagnosis *diagnosis, const Divergence *divergence)
{
    const CollectiveCall *call = divergence->call;
    const Sequence *sequence = divergence->sequence;
    Raised *raised = raise_at(diagnosis, SEVERITY_ERROR, call->call);
    raised->spans[call->call->rank].from =
        span_of_member(diagnosis, divergence, call->file->member).from;
    raised->file = raised->file ? raised->file : call->file;
    raised->divergence = raised->divergence ? raised->divergence : divergence;
    /* A rank that is stuck elsewhere misses the calls on every other file too. */
    raised->is_knock_on = !divergence->other && diagnosis->is_deadlocked;
    for (int member = 0; member < sequence->group->size; member++)
        if (divergence_entry(divergence, member) || divergence_omits(diagnosis, divergence, member))
            involve(raised, sequence->group->world_ranks[member],
                    span_of_member(diagnosis, divergence, member));
    if (!raised->finding->object && call->file->name)
        finding_about(raised->finding, call->file, sequence->opened_in ? call->object : NULL);
    return raised->finding;
}

void raise_divergences(Diagnosis *diagnosis, unsigned kinds, DescribeDivergence *describe)
{
    const GArray *divergences = divergences_of(diagnosis);
    for (unsigned i = 0; i < divergences->len; i++) {
        const Divergence *divergence = &g_array_index(divergences, Divergence, i);
        Finding *finding = divergence->kind & kinds && !divergence->is_excused
                               ? raise_divergence(diagnosis, divergence)
                               : NULL;
        if (finding && !finding->message)
            describe(diagnosis, divergence, finding);
    }
}
