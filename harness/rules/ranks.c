#include "rules/ranks.h"

enum { MAX_RANGES_SHOWN = 8, MIN_SERIES = 5 };

Ranks *ranks_new(void)
{
    return g_array_new(FALSE, TRUE, sizeof(int));
}

void ranks_add(Ranks *ranks, int rank)
{
    unsigned place = ranks->len;
    while (place > 0 && g_array_index(ranks, int, place - 1) > rank)
        place--;
    if (place == 0 || g_array_index(ranks, int, place - 1) != rank)
        g_array_insert_val(ranks, place, rank);
}

/* The last of the numbers that follow `first` in equal steps. */
static unsigned end_of_series(const Ranks *numbers, unsigned first)
{
    const int *at = (const int *)numbers->data;
    unsigned last = first;
    while (last + 1 < numbers->len && at[last + 1] - at[last] == at[first + 1] - at[first])
        last++;
    return last;
}

char *ranges_text(const Ranks *numbers)
{
    const int *at = (const int *)numbers->data;
    GString *text = g_string_new(NULL);
    unsigned first = 0;
    for (int shown = 0; first < numbers->len && shown < MAX_RANGES_SHOWN; shown++) {
        unsigned last = end_of_series(numbers, first);
        g_string_append_printf(text, "%s%d", shown > 0 ? ", " : "", at[first]);
        if (last > first && at[first + 1] == at[first] + 1)
            g_string_append_printf(text, "-%d", at[last]);
        else if (last - first >= MIN_SERIES)
            g_string_append_printf(text, ", %d, ..., %d", at[first + 1], at[last]);
        else
            last = first;
        first = last + 1;
    }
    if (first < numbers->len)
        g_string_append_printf(text, " and %u more", numbers->len - first);
    return g_string_free(text, FALSE);
}

char *ranks_text(const Ranks *ranks)
{
    g_autofree char *ranges = ranges_text(ranks);
    return g_strconcat(ranks->len == 1 ? "rank " : "ranks ", ranges, NULL);
}

static void free_party(void *party)
{
    g_array_unref(((Party *)party)->ranks);
    g_free(party);
}

Parties *parties_new(void)
{
    Parties *parties = g_new(Parties, 1);
    parties->list = g_ptr_array_new_with_free_func(free_party);
    parties->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return parties;
}

void parties_free(Parties *parties)
{
    g_ptr_array_unref(parties->list);
    g_hash_table_unref(parties->by_key);
    g_free(parties);
}

void parties_add(Parties *parties, const char *key, int rank, const void *example)
{
    Party *party = g_hash_table_lookup(parties->by_key, key);
    if (!party) {
        party = g_new(Party, 1);
        char *name = g_strdup(key);
        *party = (Party){ranks_new(), name, example};
        g_ptr_array_add(parties->list, party);
        g_hash_table_insert(parties->by_key, name, party);
    }
    ranks_add(party->ranks, rank);
}

char *parties_text(const Parties *parties)
{
    GString *text = g_string_new(NULL);
    unsigned shown = MIN(parties->list->len, MAX_PARTIES_SHOWN);
    for (unsigned i = 0; i < shown; i++) {
        const Party *party = parties->list->pdata[i];
        g_autofree char *ranks = ranks_text(party->ranks);
        g_string_append_printf(text, "%s%s on %s", i > 0 ? "; " : "", party->name, ranks);
    }
    if (shown < parties->list->len)
        g_string_append_printf(text, "; and %u more", parties->list->len - shown);
    return g_string_free(text, FALSE);
}
