/* Sets of ranks, and how a message names them. */
#ifndef H5CLINIC_RULES_RANKS_H
#define H5CLINIC_RULES_RANKS_H

#include <glib.h>

typedef GArray Ranks; /* of int */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ranks, g_array_unref)

Ranks *ranks_new(void);
void ranks_add(Ranks *ranks, int rank); /* keeps them sorted, and each once */

/* "rank 3", "ranks 0-2, 5" or "ranks 1, 3, ..., 999". */
char *ranks_text(const Ranks *ranks);
char *ranges_text(const Ranks *numbers); /* the numbers alone */

/* The ending of a verb whose subject they are: "s" or "". */
static inline const char *ranks_verb_ending(const Ranks *ranks)
{
    return ranks->len == 1 ? "s" : "";
}

enum { MAX_PARTIES_SHOWN = 6 };

/* Ranks grouped by something that they have in common, in order of first appearance. */
typedef struct {
    Ranks *ranks;
    const char *name;    /* in a message; at first its key */
    const void *example; /* given with the group's first rank */
} Party;

typedef struct {
    GPtrArray *list; /* of Party */
    GHashTable *by_key;
} Parties;

Parties *parties_new(void);
void parties_free(Parties *parties);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parties, parties_free)
void parties_add(Parties *parties, const char *key, int rank, const void *example);

/* "4 on rank 0; 5 on ranks 1-3". */
char *parties_text(const Parties *parties);

#endif
