#include "rules/whereabouts.h"

#include "rules/finding.h"

char *open_call_text(const Rank *rank)
{
    const Record *inner = rank->wait.record;
    if (!inner || inner == rank->open_call->record)
        return g_strdup(call_name(rank->open_call));
    return g_strdup_printf("%s (%s)", call_name(rank->open_call),
                           call_table[record_heading(inner)->call].name);
}

static char *place_text(Sources *sources, const Rank *rank, bool is_inside, const char *call,
                        uint64_t site)
{
    const Location *location = sources_locate(sources, rank, site);
    GString *text = g_string_new(is_inside ? "inside " : "past ");
    g_string_append(text, call);
    if (location->file)
        g_string_append_printf(text, " at %s:%d", location->file, location->line);
    return g_string_free(text, FALSE);
}

/* A trace that could grow no more still has the latest calls in its header. */
static char *place_past_limit(Sources *sources, const Rank *rank)
{
    const TraceHeader *header = &rank->trace->header;
    RecentCall latest = header->recent[(header->recent_count - 1) % TRACE_RECENT_CALLS];
    if (header->recent_count == 0 || latest.call >= CALL_LIMIT || !call_table[latest.call].name)
        return NULL;
    return place_text(sources, rank, latest.state == RECORD_OPEN, call_table[latest.call].name,
                      latest.site);
}

static char *place_of(Sources *sources, const Rank *rank)
{
    if (rank->gap || !rank->last_call)
        return rank->trace ? place_past_limit(sources, rank) : NULL;
    const Record *record = rank->open_call ? rank->open_call->record : rank->last_call;
    g_autofree char *call = rank->open_call
                                ? open_call_text(rank)
                                : g_strdup(call_table[record_heading(record)->call].name);
    return place_text(sources, rank, rank->open_call, call, record_heading(record)->site);
}

void describe_whereabouts(const Model *model, GPtrArray *sentences)
{
    g_autoptr(Sources) sources = sources_new();
    g_autoptr(Parties) parties = parties_new();
    for (int i = 0; i < model->size; i++) {
        const Rank *rank = &model->ranks[i];
        g_autofree char *place = place_of(sources, rank);
        if (place)
            parties_add(parties, place, i, g_intern_string(place));
    }
    for (unsigned i = 0; i < parties->list->len; i++) {
        const Party *party = parties->list->pdata[i];
        g_autofree char *ranks = ranks_text(party->ranks);
        g_ptr_array_add(sentences, g_strdup_printf("%s %s last seen %s", ranks,
                                                   party->ranks->len == 1 ? "was" : "were",
                                                   (const char *)party->example));
    }
}

bool rank_ended_in_init(const Rank *rank)
{
    return rank->open_call && call_effect(rank->open_call) == EFFECT_INIT &&
           (rank_gave_up(rank) || rank->fate == FATE_CRASHED);
}
