#include "rules/causes.h"

#include <string.h>

typedef bool Link(const Raised *cause, const Raised *effect);
typedef bool SpanTest(Span cause, Span effect);

static bool on_some_rank(const Raised *cause, const Raised *effect, SpanTest *holds)
{
    const Ranks *ranks = cause->finding->ranks;
    for (unsigned i = 0; i < ranks->len; i++) {
        int rank = g_array_index(ranks, int, i);
        if (effect->spans[rank].to != 0 && holds(cause->spans[rank], effect->spans[rank]))
            return true;
    }
    return false;
}

static bool is_same_call(Span cause, Span effect)
{
    return cause.to == effect.to;
}

static bool may_be_later(Span cause, Span effect)
{
    return cause.from <= effect.to;
}

static bool is_surely_later(Span cause, Span effect)
{
    return cause.to <= effect.from;
}

static bool comes_later(const Raised *cause, const Raised *effect)
{
    return on_some_rank(cause, effect, may_be_later);
}

/* The effect's object is the cause's, or lies in it. */
static bool is_about_same_object(const Raised *cause, const Raised *effect)
{
    const char *whole = cause->finding->object;
    const char *part = effect->finding->object;
    return whole && part && g_str_has_prefix(part, whole) && strchr("/@", part[strlen(whole)]);
}

/* The call that has the mistake fails, on its own rank or, if collective, on others. */
static bool is_mistakes_failure(const Raised *mistake, const Raised *failure)
{
    bool is_same_line =
        locations_share_line(&mistake->finding->location, &failure->finding->location);
    return on_some_rank(mistake, failure, is_same_call) ||
           (is_same_line && mistake->effect == failure->effect);
}

static bool is_about_same_file(const Raised *a, const Raised *b)
{
    if (!a->finding->object || !b->finding->object)
        return false;
    g_auto(GStrv) ours = g_strsplit(a->finding->object, ":/", 2);
    g_auto(GStrv) theirs = g_strsplit(b->finding->object, ":/", 2);
    return g_strcmp0(ours[0], theirs[0]) == 0;
}

/* A file that was opened or closed in the wrong way may be spoiled for every later call, on any
 * rank. */
static bool fails_in_spoiled_file(const Raised *mistake, const Raised *failure)
{
    return (mistake->effect == EFFECT_OPEN_FILE || mistake->effect == EFFECT_CLOSE) &&
           is_about_same_file(mistake, failure) && !on_some_rank(failure, mistake, is_surely_later);
}

/* Once ranks have parted, anything on their file may fail. A failure before that is no result of
 * it, unless it is for want of the very object, or in the close that a skipping rank went on to. */
static bool fails_after_parting(const Raised *divergence, const Raised *failure)
{
    /* Any rank that opens the file later finds it damaged. */
    if (failure->effect == EFFECT_OPEN_FILE && is_about_same_file(divergence, failure))
        return comes_later(divergence, failure) || !comes_later(failure, divergence);
    if (!comes_later(divergence, failure))
        return false;
    if (divergence->effect == EFFECT_CLOSE && failure->effect == EFFECT_CLOSE)
        return false; /* the failed close is why its rank is missing from the others' */
    bool is_same_file = !failure->file ||
                        (divergence->file && failure->file->sequence == divergence->file->sequence);
    bool is_in_close = failure->file && failure->effect == EFFECT_CLOSE;
    return is_about_same_object(divergence, failure) ||
           (is_same_file && (is_in_close || on_some_rank(divergence, failure, is_surely_later)));
}

/* Ranks that disagree about an extent, or fail to change it, go on to select outside it. */
static bool leaves_wrong_extent(const Raised *cause, const Raised *mistake)
{
    bool sets_extent =
        cause->effect == EFFECT_SET_EXTENT ||
        (cause->rule->role == ROLE_DIVERGENCE && cause->effect == EFFECT_OPEN_DATASET);
    return sets_extent && is_about_same_object(cause, mistake) && comes_later(cause, mistake);
}

/* At or after the ranks' last common call, and before they part. */
static bool lies_in_parting(Span cause, Span divergence)
{
    return cause.to + 1 >= divergence.from && cause.to <= divergence.to;
}

/* A rank whose call has failed takes its error path, and leaves the others. */
static bool sends_astray(const Raised *cause, const Raised *divergence)
{
    return on_some_rank(cause, divergence, lies_in_parting);
}

/* An error path may forget to close what was open when the trouble came. */
static bool interrupts(const Raised *cause, const Raised *mistake)
{
    return mistake->is_knock_on && on_some_rank(cause, mistake, lies_in_parting) &&
           !on_some_rank(cause, mistake, is_same_call) && cause->effect != EFFECT_CLOSE;
}

static bool knocks_on(const Raised *cause, const Raised *effect)
{
    return effect->is_knock_on && comes_later(cause, effect);
}

static bool is_corruptions_failure(const Raised *corruption, const Raised *failure)
{
    return corruption->finding->severity == SEVERITY_ERROR &&
           is_mistakes_failure(corruption, failure);
}

static bool crashes_later(const Raised *corruption, const Raised *ending)
{
    return corruption->finding->severity == SEVERITY_ERROR &&
           g_str_equal(ending->rule->name, "crash") && comes_later(corruption, ending);
}

/* The launcher kills every rank when one fails, so damage needs no rank in common. */
static bool always(const Raised *cause, const Raised *effect)
{
    (void)cause;
    (void)effect;
    return true;
}

#define ANY_DERAILMENT                                                                             \
    (1U << ROLE_SETUP | 1U << ROLE_MISTAKE | 1U << ROLE_DIVERGENCE | 1U << ROLE_FAILURE)

/* The surest links come first. */
static const struct {
    unsigned causes; /* a bit for each Role */
    Role effect;
    Link *holds;
} links[] = {
    {1U << ROLE_SETUP, ROLE_MISTAKE, comes_later},
    {1U << ROLE_SETUP, ROLE_DIVERGENCE, comes_later},
    {1U << ROLE_SETUP, ROLE_FAILURE, comes_later},
    {1U << ROLE_MISTAKE, ROLE_FAILURE, is_mistakes_failure},
    {1U << ROLE_MISTAKE, ROLE_FAILURE, fails_in_spoiled_file},
    {ANY_DERAILMENT, ROLE_MISTAKE, interrupts},
    {1U << ROLE_CORRUPTION, ROLE_FAILURE, is_corruptions_failure},
    {1U << ROLE_CORRUPTION, ROLE_ENDING, crashes_later},
    {1U << ROLE_DIVERGENCE | 1U << ROLE_FAILURE, ROLE_MISTAKE, leaves_wrong_extent},
    {1U << ROLE_DIVERGENCE, ROLE_FAILURE, fails_after_parting},
    {1U << ROLE_MISTAKE | 1U << ROLE_FAILURE, ROLE_FAILURE, knocks_on},
    {1U << ROLE_MISTAKE | 1U << ROLE_FAILURE, ROLE_DIVERGENCE, sends_astray},
    {1U << ROLE_DIVERGENCE, ROLE_DIVERGENCE, knocks_on},
    {1U << ROLE_SETUP, ROLE_ENDING, comes_later},
    {ANY_DERAILMENT, ROLE_ENDING, knocks_on},
    {ANY_DERAILMENT | 1U << ROLE_ENDING, ROLE_DAMAGE, always},
};

static bool stems_from(const Raised *raised, const Raised *ancestor)
{
    while (raised && raised != ancestor)
        raised = raised->cause;
    return raised;
}

/* The latest possible cause is the likeliest. Within one role, only earlier findings count. */
static void link_effect(const GPtrArray *all, unsigned index, unsigned causes, Link *holds)
{
    Raised *effect = all->pdata[index];
    for (unsigned i = all->len; !effect->cause && i-- > 0;) {
        Raised *cause = all->pdata[i];
        bool is_candidate = causes & 1U << cause->rule->role &&
                            cause->finding->severity != SEVERITY_ADVICE &&
                            (cause->rule->role != effect->rule->role || i < index);
        if (is_candidate && !stems_from(cause, effect) && holds(cause, effect))
            effect->cause = cause;
    }
}

void assign_causes(const GPtrArray *raised)
{
    for (size_t link = 0; link < G_N_ELEMENTS(links); link++)
        for (unsigned i = 0; i < raised->len; i++)
            if (((const Raised *)raised->pdata[i])->rule->role == links[link].effect)
                link_effect(raised, i, links[link].causes, links[link].holds);
}
